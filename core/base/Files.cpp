#include "lockscope/base/Files.h"

#include "lockscope/base/platform/FolderLock.h"
#include "lockscope/base/text/Escaping.h"

#include <QDir>
#include <QFile>
#include <QSaveFile>
#include <QStringDecoder>

namespace lockscope {

namespace {

tl::unexpected<Error> cannotWrite(const QString& path, const QString& cause)
{
    return fail(ErrorCode::Storage, Tr::tr("Cannot write “%1”: %2.").arg(escaped(path.toUtf8()), cause));
}

Result<> outcomeOf(const QSaveFile& file, bool succeeded)
{
    if (succeeded)
        return {};
    return cannotWrite(file.fileName(), file.errorString());
}

/// Renaming over a device or a pipe would replace it.
Result<> openRegular(QSaveFile& file)
{
    if (const QFileInfo info(file.fileName()); info.exists() && !info.isFile())
        return cannotWrite(file.fileName(), Tr::tr("it is not a regular file"));
    return outcomeOf(file, file.open(QIODevice::WriteOnly));
}

constexpr qint64 kibibyte = 1024;
constexpr qint64 mebibyte = 1024 * kibibyte;

tl::unexpected<Error> tooLarge(qint64 mostBytes)
{
    return fail(ErrorCode::InvalidInput, mostBytes < mebibyte
                                             ? Tr::tr("It is larger than %1 KiB.").arg(mostBytes / kibibyte)
                                             : Tr::tr("It is larger than %1 MiB.").arg(mostBytes / mebibyte));
}

} // namespace

Result<> replaceFile(const QString& path, const QByteArray& contents)
{
    QSaveFile file(path);
    // commit() flushes too, but Qt 6.4 takes no notice if that fails, and puts the stump in the file's place.
    return openRegular(file).and_then(
        [&] { return outcomeOf(file, file.write(contents) == contents.size() && file.flush() && file.commit()); });
}

void keepPrivate(const QString& path)
{
    const QFileInfo file(path);
    if (!file.isFile())
        return;
    constexpr auto others =
        QFile::ReadGroup | QFile::WriteGroup | QFile::ExeGroup | QFile::ReadOther | QFile::WriteOther | QFile::ExeOther;
    const auto folder = file.dir().dirName() == "lockscope" ? file.path() : QString();
    for (const auto& one : {path, folder}) {
        if (const auto permissions = one.isEmpty() ? QFile::Permissions() : QFile::permissions(one);
            permissions.testAnyFlags(others))
            QFile::setPermissions(one, permissions & ~others);
    }
}

Result<> checkReplaceable(const QString& path)
{
    QSaveFile file(path);
    return openRegular(file);
}

Result<> changeInTurn(const QString& path, const std::function<Result<>()>& change)
{
    const auto folder = QFileInfo(path).path();
    if (!QDir().mkpath(folder))
        return cannotWrite(path, Tr::tr("its folder cannot be created"));
    const platform::FolderLock lock(folder, 10s);
    if (!lock.error())
        return change().map([&] { keepPrivate(path); });
    return cannotWrite(path, lock.error() == std::errc::operation_would_block
                                 ? Tr::tr("another program is writing to its folder")
                                 : QString::fromStdString(lock.error().message()));
}

Result<QByteArray> readFile(const QString& path, qint64 mostBytes)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return fail(ErrorCode::InvalidInput, file.errorString() + '.');
    if (file.size() > mostBytes)
        return tooLarge(mostBytes);

    // A pipe has no size until it is read, and read() sets aside all the memory that it is asked for.
    QByteArray contents;
    contents.reserve(file.size());
    for (auto part = file.read(mebibyte); !part.isEmpty(); part = file.read(mebibyte)) {
        if (contents.size() + part.size() > mostBytes)
            return tooLarge(mostBytes);
        contents += part;
    }
    if (file.error() != QFile::NoError)
        return fail(ErrorCode::InvalidInput, file.errorString() + '.');
    return contents;
}

Result<QString> decodedText(const QByteArray& bytes)
{
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8),
                           QStringConverter::Flag::Stateless);
    QString text = decoder(bytes);
    if (decoder.hasError())
        return fail(ErrorCode::InvalidInput, Tr::tr("It is not UTF-8 text. Save it as UTF-8."));
    return text;
}

} // namespace lockscope
