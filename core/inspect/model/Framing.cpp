#include "lockscope/inspect/model/Framing.h"

#include "lockscope/base/text/Escaping.h"

#include <QStringDecoder>
#include <QUuid>
#include <QtEndian>

#include <bit>

namespace lockscope::inspect {

namespace {

constexpr QByteArrayView javaStreamHeader("\xac\xed\x00\x05", 4);

/// Java's modified UTF-8 spells each UTF-16 unit by itself, and NUL in two bytes.
std::optional<QByteArray> fromModifiedUtf8(QByteArrayView bytes)
{
    QString text;
    while (!bytes.isEmpty()) {
        const auto lead = static_cast<uchar>(bytes.front());
        const int ones = std::countl_one(lead);
        const qsizetype length = std::max(ones, 1);
        if (ones == 1 || ones > 3 || length > bytes.size())
            return std::nullopt;
        uint unit = lead & (0x7fU >> ones);
        for (const char byte : bytes.sliced(1, length - 1)) {
            if (std::countl_one(static_cast<uchar>(byte)) != 1)
                return std::nullopt;
            unit = unit << 6 | (static_cast<uchar>(byte) & 0x3fU);
        }
        text += QChar(unit);
        bytes = bytes.sliced(length);
    }
    return text.isValidUtf16() ? std::optional(text.toUtf8()) : std::nullopt;
}

/// A boxed value is its class's description, whose length is fixed, and then the value.
std::optional<QByteArray> fromJavaObject(QByteArrayView object)
{
    const auto isA = [&](QByteArrayView className, qsizetype size) {
        return object.size() == size && object.startsWith("sr") && object.sliced(4).startsWith(className);
    };
    if (isA("java.lang.Long", 78))
        return QByteArray::number(qFromBigEndian<qint64>(object.last(8).data()));
    if (isA("java.lang.Integer", 77))
        return QByteArray::number(qFromBigEndian<qint32>(object.last(4).data()));
    if (isA("java.lang.Boolean", 43))
        return object.back() == 0 ? "false" : "true";
    if (isA("java.util.UUID", 76)) {
        const auto halves = object.last(16).toByteArray();
        return QUuid::fromRfc4122(halves.last(8) + halves.first(8)).toByteArray(QUuid::WithoutBraces);
    }
    return std::nullopt;
}

std::optional<QByteArray> fromJava(QByteArrayView bytes)
{
    constexpr qsizetype tagAndLength = 3;
    if (!bytes.startsWith(javaStreamHeader) || bytes.size() < javaStreamHeader.size() + tagAndLength)
        return std::nullopt;
    const auto object = bytes.sliced(javaStreamHeader.size());
    if (object.front() != 't')
        return fromJavaObject(object);
    const auto text = object.sliced(tagAndLength);
    return qFromBigEndian<quint16>(object.data() + 1) == text.size() ? fromModifiedUtf8(text) : std::nullopt;
}

} // namespace

QString readable(const QByteArray& bytes)
{
    return escaped(withoutJavaFraming(bytes));
}

QByteArray withoutJavaFraming(const QByteArray& bytes)
{
    return fromJava(bytes).value_or(bytes);
}

bool hasJavaFraming(const QByteArray& bytes)
{
    return fromJava(bytes).has_value();
}

QByteArray withJavaFraming(const QByteArray& text)
{
    // A byte-order mark at the start is part of the name.
    const QString units = QStringDecoder(QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom)(text);
    QByteArray body;
    for (const QChar character : units) {
        const uint unit = character.unicode();
        const auto trail = [unit](int shift) { return static_cast<char>(0x80U | (unit >> shift & 0x3fU)); };
        if (unit != 0 && unit < 0x80)
            body.append(static_cast<char>(unit));
        else if (unit < 0x800)
            body.append(static_cast<char>(0xc0U | unit >> 6)).append(trail(0));
        else
            body.append(static_cast<char>(0xe0U | unit >> 12)).append(trail(6)).append(trail(0));
    }
    QByteArray length(2, 0);
    qToBigEndian(static_cast<quint16>(body.size()), length.data());
    return javaStreamHeader.toByteArray() + 't' + length + body;
}

QByteArray withoutFraming(const QByteArray& value)
{
    const auto opening = value.indexOf('"');
    const auto closing = value.lastIndexOf('"');
    if (opening < closing) {
        auto text = value.sliced(opening + 1, closing - opening - 1);
        const auto quoted = '"' + text + '"';
        if (value == quoted || value == "s:" + QByteArray::number(text.size()) + ':' + quoted + ';')
            return text;
    }
    return withoutJavaFraming(value);
}

} // namespace lockscope::inspect
