#include "lockscope/base/text/Escaping.h"

#include <QStringDecoder>

#include <bit>
#include <cctype>

namespace lockscope {

namespace {

/// The length of the printable character at the start of `bytes`, or 0 if there is none.
qsizetype printableLength(QByteArrayView bytes)
{
    const auto lead = static_cast<uchar>(bytes.front());
    if (lead < 0x80)
        return lead >= 0x20 && lead != 0x7f ? 1 : 0;
    const qsizetype length = std::countl_one(lead);
    if (length > bytes.size() || !bytes.first(length).isValidUtf8())
        return 0;
    // Besides the C1 controls, those that break the line or reverse what follows, and so let one name pass for another.
    const auto text = QString::fromUtf8(bytes.first(length));
    const char16_t code = text.isEmpty() ? u'\ufeff' : text.front().unicode();
    const bool isControl = code < 0xa0 || (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return isControl ? 0 : length;
}

bool isHexDigit(char character)
{
    return std::isxdigit(static_cast<uchar>(character)) != 0;
}

} // namespace

QString escaped(QByteArrayView bytes)
{
    QByteArray text;
    text.reserve(bytes.size());
    while (!bytes.isEmpty()) {
        const auto length = printableLength(bytes);
        if (length == 0)
            text += "\\x" + bytes.first(1).toByteArray().toHex();
        else if (bytes.front() == '\\')
            text += "\\\\";
        else
            text.append(bytes.first(length));
        bytes = bytes.sliced(std::max<qsizetype>(length, 1));
    }
    // A byte-order mark at the start of a key is part of its name.
    return QStringDecoder(QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom)(text);
}

Result<QByteArray> unescaped(QByteArrayView text)
{
    QByteArray bytes;
    bytes.reserve(text.size());
    for (auto rest = text; !rest.isEmpty();) {
        qsizetype used = 1;
        if (rest.front() != '\\') {
            bytes += rest.front();
        } else if (rest.startsWith("\\\\")) {
            bytes += '\\';
            used = 2;
        } else if (rest.size() >= 4 && rest[1] == 'x' && isHexDigit(rest[2]) && isHexDigit(rest[3])) {
            bytes += QByteArray::fromHex(rest.sliced(2, 2).toByteArray());
            used = 4;
        } else {
            return fail(ErrorCode::InvalidInput,
                        Tr::tr(R"(A backslash in a name must be written \\, or start a byte such as \x1f.)"));
        }
        rest = rest.sliced(used);
    }
    return bytes;
}

} // namespace lockscope
