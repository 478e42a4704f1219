#include "lockscope/inspect/history/Nicknames.h"

#include "lockscope/base/Files.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/inspect/history/ClientFile.h"
#include "lockscope/inspect/history/Database.h"

#include <QStandardPaths>

namespace lockscope::inspect {

namespace {

constexpr int nicknamesVersion = 1;

/// A UUID is stored in lower case, however it was pasted.
QByteArray clientKey(const QByteArray& clientOrOwner)
{
    const auto typed = clientOrOwner.trimmed();
    const auto uuid = Holder{.owner = typed.toLower()}.client();
    return isOwner(uuid + ":1") ? uuid : typed;
}

/// One line, with nothing in it that a terminal would obey.
QString tidied(const QString& nickname)
{
    auto text = nickname;
    for (auto& character : text) {
        if (character.category() == QChar::Other_Control || character.category() == QChar::Other_Format)
            character = u' ';
    }
    return text.simplified();
}

Result<Nicknames> nicknamesIn(const QJsonObject& clients)
{
    Nicknames nicknames;
    for (auto entry = clients.begin(); entry != clients.end(); ++entry) {
        if (entry.key().trimmed().isEmpty() || !entry.value().isString())
            return fail(ErrorCode::Storage, Tr::tr("Each entry of “clients” needs an id and a text."));
        nicknames.insert(clientKey(storedBytes(entry.key())), tidied(entry.value().toString()));
    }
    return nicknames;
}

Result<> writeNicknames(const QString& path, const Nicknames& nicknames)
{
    QJsonObject clients;
    for (const auto [id, text] : nicknames.asKeyValueRange())
        clients.insert(escaped(id), text);
    return writeClientFile(path, nicknamesVersion, clients);
}

} // namespace

QString NicknameFile::defaultPath()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/lockscope/nicknames.json";
}

NicknameFile::NicknameFile(QString path)
    : m_path(std::move(path))
{
}

Result<Nicknames> NicknameFile::load() const
{
    return readClientFile(m_path, nicknamesVersion).and_then(nicknamesIn).map_error([this](const Error& error) {
        return Error{ErrorCode::Storage, Tr::tr("The nicknames in %1 cannot be used. %2").arg(m_path, error.message)};
    });
}

Result<Nicknames> NicknameFile::set(const QByteArray& client, const QString& nickname) const
{
    const auto key = clientKey(client);
    const auto name = tidied(nickname);
    if (key.isEmpty())
        return fail(ErrorCode::InvalidInput, Tr::tr("A nickname needs a client id."));
    if (name.size() > longestNickname)
        return fail(ErrorCode::InvalidInput, Tr::tr("A nickname has at most %1 characters.").arg(longestNickname));

    Nicknames all;
    const auto change = [&](Nicknames stored) {
        all = std::move(stored);
        if (name.isEmpty())
            all.remove(key);
        else
            all.insert(key, name);
        return writeNicknames(m_path, all);
    };
    return changeInTurn(m_path, [&] { return load().and_then(change); }).map([&] { return all; });
}

} // namespace lockscope::inspect
