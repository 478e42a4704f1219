#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/base/Time.h"
#include "lockscope/base/text/Names.h"

#include <QJsonArray>
#include <QJsonObject>

namespace lockscope::report::json {

/// One place in a JSON document that is being either written or read. A type says once, in an overload of `map`, how
/// it is stored, and that serves both ways.
class JsonField {
public:
    /// The root of a document to write.
    JsonField() = default;
    /// The root of a document to read.
    explicit JsonField(const QJsonObject& document);
    Q_DISABLE_COPY_MOVE(JsonField)

    [[nodiscard]] bool isReading() const { return m_root->m_isReading; }
    /// Of the root: the first thing that was wrong, as a sentence that names its place.
    [[nodiscard]] const QString& problem() const { return m_problem; }
    [[nodiscard]] QJsonValue written() const { return m_object.isEmpty() ? value : QJsonValue(m_object); }
    /// The key that it, or the nearest place above it, is stored under.
    [[nodiscard]] QLatin1StringView key() const { return m_key; }

    /// `expected` completes "It must be".
    void refuse(const QString& expected);

    template <typename T, typename... More>
    void field(const char* name, T& member, More... more)
    {
        JsonField child(*this, QLatin1StringView(name), -1,
                        isReading() ? value[QLatin1StringView(name)] : QJsonValue());
        map(child, member, more...);
        if (!isReading())
            m_object.insert(child.m_key, child.written());
    }

    /// One that results saved earlier lack, and then leave as it is.
    template <typename T, typename... More>
    void optionalField(const char* name, T& member, More... more)
    {
        if (!isReading() || !value[QLatin1StringView(name)].isUndefined())
            field(name, member, more...);
    }

    /// For readers of the file: it follows from other fields, and is not read back.
    template <typename T>
    void derived(const char* name, T figure)
    {
        if (!isReading())
            field(name, figure);
    }

    template <typename List>
    void items(List& list, qsizetype most)
    {
        auto array = value.toArray();
        if (isReading() && (!value.isArray() || array.size() > most))
            return refuse(Tr::tr("a list of up to %1").arg(most));
        if (isReading())
            list.resize(array.size());
        for (qsizetype index = 0; index < std::ssize(list); ++index) {
            JsonField child(*this, m_key, index, isReading() ? array.at(index) : QJsonValue());
            map(child, list[index]);
            if (!isReading())
                array.append(child.written());
        }
        value = array;
    }

    /// What was read, or what is to be written.
    QJsonValue value;

private:
    JsonField(JsonField& parent, QLatin1StringView key, qsizetype index, QJsonValue json);

    [[nodiscard]] QString path() const;

    JsonField* m_root = this;
    const JsonField* m_parent = nullptr;
    QLatin1StringView m_key;
    /// Negative unless it is an item of a list.
    qsizetype m_index = -1;
    QJsonObject m_object;
    bool m_isReading = false;
    QString m_problem;
};

// No number is negative, and none is so large that sums of them could overflow.
void map(JsonField& cell, bool& flag);
void map(JsonField& cell, int& number);
void map(JsonField& cell, qint64& number);
void map(JsonField& cell, double& number);
/// In seconds under a key that ends in `_s`, and otherwise in milliseconds.
void map(JsonField& cell, Duration& duration);
/// What is read has no control character but the line break.
void map(JsonField& cell, QString& text);

template <typename Enum, size_t Count>
void map(JsonField& cell, Enum& choice, const Names<Enum, Count>& names)
{
    if (!cell.isReading())
        cell.value = nameOf(choice, names);
    else if (const auto named = valueNamed(cell.value.toString(), names))
        choice = *named;
    else
        cell.refuse(Tr::tr("one of %1").arg(allNames(names).join(", ")));
}

/// Nothing is null.
template <typename T, typename... More>
void map(JsonField& cell, std::optional<T>& maybe, More... more)
{
    if (cell.isReading() && !cell.value.isNull())
        maybe.emplace();
    if (maybe)
        map(cell, *maybe, more...);
}

template <std::ranges::range List>
void map(JsonField& cell, List& list, int most)
{
    cell.items(list, most);
}

} // namespace lockscope::report::json
