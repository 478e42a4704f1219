#include "lockscope/inspect/history/ClientFile.h"

#include "lockscope/base/Files.h"

#include <QFileInfo>
#include <QJsonDocument>

namespace lockscope::inspect {

Result<QJsonObject> readClientFile(const QString& path, int knownVersion)
{
    constexpr qint64 largestFile = 16 << 20;
    const QFileInfo info(path);
    if (!info.exists())
        return QJsonObject();
    if (!info.isFile())
        return fail(ErrorCode::Storage, Tr::tr("It is not a regular file."));
    const auto text = readFile(path, largestFile).and_then(decodedText);
    if (!text)
        return fail(text.error());
    if (text->trimmed().isEmpty())
        return QJsonObject();

    QJsonParseError error;
    const auto root = QJsonDocument::fromJson(text->toUtf8(), &error).object();
    if (error.error != QJsonParseError::NoError)
        return fail(ErrorCode::Storage,
                    Tr::tr("It is damaged at byte %2: %1.").arg(error.errorString()).arg(error.offset));
    const int version = root["version"].toInt();
    if (version > knownVersion)
        return fail(ErrorCode::Storage, Tr::tr("It is of version %1, from a newer lockscope.").arg(version));
    if (version != knownVersion || !root["clients"].isObject())
        return fail(ErrorCode::Storage, Tr::tr("It lacks “version” or “clients”."));
    return root["clients"].toObject();
}

Result<> writeClientFile(const QString& path, int version, const QJsonObject& clients)
{
    return replaceFile(path, QJsonDocument(QJsonObject{{"version", version}, {"clients", clients}}).toJson());
}

} // namespace lockscope::inspect
