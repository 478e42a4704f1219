#include "lockscope/inspect/formats/Rules.h"

#include "lockscope/base/Escaping.h"
#include "lockscope/inspect/Glob.h"

#include <string_view>

namespace lockscope::inspect {

namespace {

std::string_view viewOf(QByteArrayView bytes)
{
    return {bytes.data(), static_cast<size_t>(bytes.size())};
}

bool isCapital(char byte)
{
    return byte >= 'A' && byte <= 'Z';
}

bool isSmallLetter(char byte)
{
    return byte >= 'a' && byte <= 'z';
}

/// Of `DBLock`, that is `DB`. It is 0 if the text starts with no letter.
qsizetype firstWordLength(QByteArrayView text)
{
    const auto* capitalsEnd = std::ranges::find_if_not(text, isCapital);
    const auto* end = std::find_if_not(capitalsEnd, text.end(), isSmallLetter);
    const auto capitals = capitalsEnd - text.begin();
    return capitals > 1 && end != capitalsEnd ? capitals - 1 : end - text.begin();
}

} // namespace

NamePattern::NamePattern(QByteArray glob)
    : m_glob(std::move(glob))
{
    const auto text = viewOf(m_glob);
    const auto start = std::min(text.find_first_not_of("*?"), text.size());
    m_literal = QByteArrayView(text.substr(start, text.find_first_of("*?[\\", start) - start)).toByteArray();
    m_startsWithLiteral = start == 0;
}

bool NamePattern::matches(QByteArrayView name) const
{
    const auto literal = viewOf(m_literal);
    const bool mayMatch =
        m_startsWithLiteral ? viewOf(name).starts_with(literal) : viewOf(name).find(literal) != std::string_view::npos;
    return mayMatch && matchesGlob(name, m_glob);
}

bool hasWord(QByteArrayView name, const QByteArrayList& words)
{
    while (!name.isEmpty()) {
        const auto length = firstWordLength(name);
        const auto isThis = [&](const QByteArray& word) {
            return word.size() == length && word.compare(name.first(length), Qt::CaseInsensitive) == 0;
        };
        if (length > 0 && std::ranges::any_of(words, isThis))
            return true;
        name = name.sliced(std::max<qsizetype>(length, 1));
    }
    return false;
}

void Rules::add(const Rule& rule)
{
    list << rule;
    if (rule.ignores)
        return;
    wantedNames += rule.names;
    for (const auto& word : rule.words) {
        if (!wantedWords.contains(word))
            wantedWords << word;
    }
}

bool Rules::mayAskFor(QByteArrayView name) const
{
    return hasWord(name, wantedWords)
        || std::ranges::any_of(wantedNames, [name](const NamePattern& pattern) { return pattern.matches(name); });
}

Result<std::shared_ptr<const Library>> Rules::libraryNamed(const QString& name) const
{
    QStringList names;
    for (const auto& library : libraries) {
        if (library->name.compare(name.trimmed(), Qt::CaseInsensitive) == 0)
            return library;
        names << library->name;
    }
    return fail(ErrorCode::InvalidInput,
                Tr::tr("There is no library “%1”. Choose one of: %2.").arg(escaped(name.toUtf8()), names.join(", ")));
}

} // namespace lockscope::inspect
