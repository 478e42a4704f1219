#include "lockscope/base/Files.h"

#include "lockscope/base/Escaping.h"

#include <QFileInfo>
#include <QSaveFile>

namespace lockscope {

namespace {

Result<> outcomeOf(const QSaveFile& file, bool succeeded)
{
    if (succeeded)
        return {};
    return fail(ErrorCode::Storage,
                Tr::tr("Cannot write “%1”: %2.").arg(escaped(file.fileName().toUtf8()), file.errorString()));
}

/// Renaming over a device or a pipe would replace it.
Result<> openRegular(QSaveFile& file)
{
    if (const QFileInfo info(file.fileName()); info.exists() && !info.isFile()) {
        return fail(ErrorCode::Storage,
                    Tr::tr("Cannot write “%1”: it is not a regular file.").arg(escaped(file.fileName().toUtf8())));
    }
    return outcomeOf(file, file.open(QIODevice::WriteOnly));
}

} // namespace

Result<> replaceFile(const QString& path, const QByteArray& contents)
{
    QSaveFile file(path);
    return openRegular(file).and_then(
        [&] { return outcomeOf(file, file.write(contents) == contents.size() && file.commit()); });
}

Result<> checkReplaceable(const QString& path)
{
    QSaveFile file(path);
    return openRegular(file);
}

} // namespace lockscope
