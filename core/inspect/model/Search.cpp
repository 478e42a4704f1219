#include "lockscope/inspect/model/Search.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/inspect/model/Framing.h"
#include "lockscope/locks/Keys.h"

#include <QRegularExpression>

namespace lockscope::inspect {

namespace {

/// A log line has other UUIDs too, such as a trace's. It may be wrapped, or cut off within the id.
QByteArrayList clientsInException(const QString& text)
{
    static const QRegularExpression nodeId(R"(\bnode\s+id\s*:\s*([0-9a-f]{8}[-0-9a-f]{0,28}))",
                                           QRegularExpression::CaseInsensitiveOption
                                               | QRegularExpression::UseUnicodePropertiesOption);
    QByteArrayList clients;
    for (const auto& match : nodeId.globalMatch(text)) {
        if (const auto client = match.captured(1).toLower().toLatin1(); !clients.contains(client))
            clients << client;
    }
    return clients;
}

bool containsAscii(const QByteArray& bytes, const QByteArray& ascii)
{
    return QLatin1StringView(bytes).contains(QLatin1StringView(ascii), Qt::CaseInsensitive);
}

} // namespace

Search::Search(const QString& text, const ClientNames& clientNames)
    : m_text(text.trimmed())
    , m_bytes(m_text.toUtf8())
    , m_lowerBytes(m_bytes.toLower())
    , m_clients(clientsInException(m_text))
    , m_isException(!m_clients.isEmpty())
{
    if (m_isException || isEmpty())
        return;
    if (m_lowerBytes.endsWith(keys::writerSuffix) && isOwner(m_lowerBytes.chopped(keys::writerSuffix.size())))
        m_lowerBytes.chop(keys::writerSuffix.size());
    m_isWholeOwner = isOwner(m_lowerBytes);
    m_isPlainAscii =
        std::ranges::all_of(std::as_const(m_bytes), [](uchar byte) { return byte < 0x80 && byte != '\\'; });
    if (m_bytes.contains('*'))
        m_glob = globFromText(m_bytes);
    for (const auto& client : clientNames.containing(m_text))
        m_clients << client;
}

bool Search::matches(const LockState& lock) const
{
    const auto isSought = [this](const QByteArray& owner) { return matchesOwner(owner); };
    const auto isOfNicknamedProcess = [this](const QByteArray& process) { return m_clients.contains(process); };
    return matchesName(lock.name) || std::ranges::any_of(lock.holders, isSought, &Holder::owner)
        || std::ranges::any_of(lock.queue, isSought)
        || std::ranges::any_of(lock.holders, isOfNicknamedProcess, &Holder::process);
}

bool Search::isIn(const QByteArray& bytes) const
{
    if (m_isPlainAscii)
        return containsAscii(bytes, m_bytes);
    return bytes.contains(m_bytes) || escaped(bytes).contains(m_text, Qt::CaseInsensitive);
}

bool Search::matchesName(const QByteArray& name) const
{
    if (m_isException)
        return false;
    return isEmpty() || isIn(name) || (!m_glob.isEmpty() && matchesGlob(withoutJavaFraming(name), m_glob));
}

bool Search::matchesOwner(const QByteArray& owner) const
{
    if (std::ranges::any_of(m_clients, [&](const QByteArray& client) { return owner.startsWith(client); }))
        return true;
    if (m_isException)
        return false;
    if (m_isWholeOwner)
        return owner == m_lowerBytes || (owner.startsWith(m_lowerBytes) && owner.at(m_lowerBytes.size()) == ':');
    const auto colon = m_lowerBytes.indexOf(':');
    const bool mayBeAbridged = colon > 0 && owner.startsWith(QByteArrayView(m_lowerBytes).first(colon));
    return isEmpty() || isIn(owner) || (mayBeAbridged && abridgedOwner(owner) == m_lowerBytes);
}

QByteArray abridgedOwner(const QByteArray& owner)
{
    constexpr qsizetype firstGroup = 8;
    const Holder holder{.owner = owner};
    const auto thread = holder.thread();
    return thread.isEmpty() ? withoutFraming(owner) : holder.client().left(firstGroup) + ':' + thread;
}

} // namespace lockscope::inspect
