#include "lockscope/inspect/store/Nicknames.h"

#include "lockscope/base/Escaping.h"
#include "lockscope/base/Files.h"
#include "lockscope/inspect/Decoding.h"
#include "lockscope/inspect/store/Database.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLockFile>
#include <QStandardPaths>
#include <QStringDecoder>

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

Result<Nicknames> parseNicknames(const QByteArray& contents)
{
    QStringDecoder decoder(QStringConverter::encodingForData(contents, u'{').value_or(QStringConverter::Utf8));
    const QString text = decoder(contents);
    if (decoder.hasError())
        return fail(ErrorCode::Storage, Tr::tr("it is not in UTF-8"));
    if (text.trimmed().isEmpty())
        return Nicknames();

    QJsonParseError error;
    const auto root = QJsonDocument::fromJson(text.toUtf8(), &error).object();
    if (error.error != QJsonParseError::NoError)
        return fail(ErrorCode::Storage, Tr::tr("%1 at byte %2").arg(error.errorString()).arg(error.offset));
    const int version = root["version"].toInt();
    if (version > nicknamesVersion)
        return fail(ErrorCode::Storage, Tr::tr("it is of version %1, from a newer lockscope").arg(version));
    if (version != nicknamesVersion || !root["clients"].isObject())
        return fail(ErrorCode::Storage, Tr::tr("it lacks “version” or “clients”"));

    Nicknames nicknames;
    const auto clients = root["clients"].toObject();
    for (auto entry = clients.begin(); entry != clients.end(); ++entry) {
        if (entry.key().trimmed().isEmpty() || !entry.value().isString())
            return fail(ErrorCode::Storage, Tr::tr("each entry of “clients” needs an id and a text"));
        nicknames.insert(clientKey(storedBytes(entry.key())), tidied(entry.value().toString()));
    }
    return nicknames;
}

Result<Nicknames> readNicknames(const QString& path)
{
    const QFileInfo info(path);
    if (!info.exists())
        return Nicknames();
    if (!info.isFile() || info.size() > largestNicknameFile)
        return fail(ErrorCode::Storage, Tr::tr("it is not a regular file of up to 16 MiB"));
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return fail(ErrorCode::Storage, file.errorString());
    return parseNicknames(file.readAll());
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
        return Error{error.code, Tr::tr("The nicknames in %1 cannot be used: %2.").arg(m_path, error.message)};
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

    QDir().mkpath(QFileInfo(m_path).path());
    QLockFile turn(m_path + ".lock");
    if (!turn.tryLock(5s))
        return fail(ErrorCode::Storage, Tr::tr("Cannot lock %1 for writing.").arg(m_path));
    auto nicknames = load();
    if (!nicknames)
        return nicknames;
    if (name.isEmpty())
        nicknames->remove(key);
    else
        nicknames->insert(key, name);

    QJsonObject clients;
    for (const auto [id, text] : std::as_const(*nicknames).asKeyValueRange())
        clients.insert(escaped(id), text);
    const QJsonObject root{{"version", nicknamesVersion}, {"clients", clients}};
    return replaceFile(m_path, QJsonDocument(root).toJson()).map([&] { return *nicknames; });
}

QString nicknameOf(const QByteArray& owner, const Nicknames& nicknames)
{
    if (nicknames.isEmpty())
        return {};
    return nicknames.value(owner, nicknames.value(Holder{.owner = owner}.client()));
}

QString withNickname(const QString& text, const QString& nickname)
{
    return nickname.isEmpty() ? text : Tr::tr("%1 (%2)").arg(text, nickname);
}

} // namespace lockscope::inspect
