#include "lockscope/base/Files.h"

#include "lockscope/base/platform/FolderLock.h"
#include "lockscope/base/text/Escaping.h"

#include <QDir>
#include <QSaveFile>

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
    const platform::FolderLock turn(folder, 10s);
    if (!turn.error())
        return change().map([&] { keepPrivate(path); });
    return cannotWrite(path, turn.error() == std::errc::operation_would_block
                                 ? Tr::tr("another program is writing to its folder")
                                 : QString::fromStdString(turn.error().message()));
}

} // namespace lockscope
