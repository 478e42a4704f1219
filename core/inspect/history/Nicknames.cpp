#include "lockscope/inspect/history/Nicknames.h"

#include "lockscope/base/Files.h"
#include "lockscope/base/platform/FolderLock.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/inspect/history/Database.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>

namespace lockscope::inspect {

namespace {

constexpr int nicknamesVersion = 1;
constexpr qint64 largestNicknameFile = 16 << 20;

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

Result<Nicknames> parseNicknames(const QString& text)
{
    if (text.trimmed().isEmpty())
        return Nicknames();

    QJsonParseError error;
    const auto root = QJsonDocument::fromJson(text.toUtf8(), &error).object();
    if (error.error != QJsonParseError::NoError)
        return fail(ErrorCode::Storage,
                    Tr::tr("It is damaged at byte %2: %1.").arg(error.errorString()).arg(error.offset));
    const int version = root["version"].toInt();
    if (version > nicknamesVersion)
        return fail(ErrorCode::Storage, Tr::tr("It is of version %1, from a newer lockscope.").arg(version));
    if (version != nicknamesVersion || !root["clients"].isObject())
        return fail(ErrorCode::Storage, Tr::tr("It lacks “version” or “clients”."));

    Nicknames nicknames;
    const auto clients = root["clients"].toObject();
    for (auto entry = clients.begin(); entry != clients.end(); ++entry) {
        if (entry.key().trimmed().isEmpty() || !entry.value().isString())
            return fail(ErrorCode::Storage, Tr::tr("Each entry of “clients” needs an id and a text."));
        nicknames.insert(clientKey(storedBytes(entry.key())), tidied(entry.value().toString()));
    }
    return nicknames;
}

Result<Nicknames> readNicknames(const QString& path)
{
    const QFileInfo info(path);
    if (!info.exists())
        return Nicknames();
    if (!info.isFile())
        return fail(ErrorCode::Storage, Tr::tr("It is not a regular file."));
    return readFile(path, largestNicknameFile).and_then(decodedText).and_then(parseNicknames);
}

Result<> writeNicknames(const QString& path, const Nicknames& nicknames)
{
    QJsonObject clients;
    for (const auto [id, text] : nicknames.asKeyValueRange())
        clients.insert(escaped(id), text);
    const QJsonObject root{{"version", nicknamesVersion}, {"clients", clients}};
    return replaceFile(path, QJsonDocument(root).toJson());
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
    return readNicknames(m_path).map_error([this](const Error& error) {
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
