#pragma once

#include "lockscope/base/Time.h"
#include "lockscope/base/text/Names.h"

#include <QCborArray>
#include <QCborStreamWriter>

/// A record is a CBOR array of fields. One function lists a record's fields for both of these, so they cannot disagree.
namespace lockscope::inspect {

class FieldWriter {
public:
    FieldWriter() { m_writer.startArray(); }

    [[nodiscard]] QByteArray finish()
    {
        m_writer.endArray();
        return m_bytes;
    }

    template <typename... Fields>
    void operator()(const Fields&... fields)
    {
        (write(fields), ...);
    }

    template <typename Value, typename Enum, size_t Count>
    void named(const Value& value, const Names<Enum, Count>& names)
    {
        const std::optional<Enum> given = value;
        write(given ? nameOf(*given, names) : QString());
    }

    /// Its length, and then the fields of each entry.
    template <typename List, typename Visit>
    void list(List& entries, const Visit& visit)
    {
        write(entries.size());
        for (const auto& entry : std::as_const(entries)) {
            auto copy = entry;
            visit(copy);
        }
    }

private:
    void write(bool value) { m_writer.append(value); }
    void write(std::integral auto value) { m_writer.append(static_cast<qint64>(value)); }
    void write(const QByteArray& bytes) { m_writer.append(bytes); }
    void write(const QString& text) { m_writer.append(text); }
    void write(Milliseconds length) { write(length.count()); }
    void write(Duration length) { write(length / 1ms); }

    template <typename T>
    void write(const std::optional<T>& value)
    {
        if (value)
            write(*value);
        else
            m_writer.appendNull();
    }

    QByteArray m_bytes;
    QCborStreamWriter m_writer{&m_bytes};
};

class FieldReader {
public:
    explicit FieldReader(const QByteArray& bytes)
        : m_fields(QCborValue::fromCbor(bytes).toArray())
    {
    }

    /// Whether every field so far was there, and of its type.
    [[nodiscard]] bool isSound() const { return m_isSound; }
    [[nodiscard]] bool isAtEnd() const { return m_next >= m_fields.size(); }

    template <typename... Fields>
    void operator()(Fields&... fields)
    {
        (read(next(), fields), ...);
    }

    template <typename Value, typename Enum, size_t Count>
    void named(Value& value, const Names<Enum, Count>& names)
    {
        const auto name = next().toString();
        const auto known = valueNamed(name, names);
        if constexpr (std::is_same_v<Value, Enum>) {
            expect(known.has_value());
            value = known.value_or(value);
        } else {
            expect(known || name.isEmpty());
            value = known;
        }
    }

    template <typename List, typename Visit>
    void list(List& entries, const Visit& visit)
    {
        qint64 count = 0;
        read(next(), count);
        while (m_isSound && entries.size() < count)
            visit(entries.emplace_back());
    }

private:
    QCborValue next() { return m_fields.at(m_next++); }
    void expect(bool condition) { m_isSound = m_isSound && condition; }

    void read(const QCborValue& field, bool& value)
    {
        expect(field.isBool());
        value = field.toBool();
    }

    template <std::integral Number>
    void read(const QCborValue& field, Number& value)
    {
        // Qt would cast a floating-point number, however large.
        const auto number = field.isInteger() ? field.toInteger() : 0;
        expect(field.isInteger() && std::in_range<Number>(number));
        value = static_cast<Number>(number);
    }

    void read(const QCborValue& field, QByteArray& bytes)
    {
        expect(field.isByteArray());
        bytes = field.toByteArray();
    }

    void read(const QCborValue& field, QString& text)
    {
        expect(field.isString());
        text = field.toString();
    }

    /// Within what a Duration can add up.
    template <typename Count, typename Unit>
    void read(const QCborValue& field, std::chrono::duration<Count, Unit>& length)
    {
        constexpr Milliseconds century = std::chrono::years(100);
        qint64 milliseconds = 0;
        read(field, milliseconds);
        length = std::clamp(Milliseconds(milliseconds), -century, century);
    }

    template <typename T>
    void read(const QCborValue& field, std::optional<T>& value)
    {
        if (!field.isNull())
            read(field, value.emplace());
    }

    QCborArray m_fields;
    qsizetype m_next = 0;
    bool m_isSound = true;
};

} // namespace lockscope::inspect
