#include "lockscope/base/Reading.h"

#include <QFile>
#include <QStringDecoder>

namespace lockscope {

namespace {

constexpr qint64 kibibyte = 1024;
constexpr qint64 mebibyte = 1024 * kibibyte;

tl::unexpected<Error> tooLarge(qint64 mostBytes)
{
    return fail(ErrorCode::InvalidInput, mostBytes < mebibyte
                                             ? Tr::tr("It is larger than %1 KiB.").arg(mostBytes / kibibyte)
                                             : Tr::tr("It is larger than %1 MiB.").arg(mostBytes / mebibyte));
}

} // namespace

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
