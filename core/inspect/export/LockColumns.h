#pragma once

#include "lockscope/inspect/verdicts/Verdict.h"

#include <QJsonObject>

#include <functional>
#include <span>

namespace lockscope::inspect {

/// What a cell is made from.
struct ColumnInput {
    const TrackedLock& lock;
    const LockState& state;
    const ClientNames& clientNames;
    /// The terminal has a line for each holder. Null if there is none, and in exports.
    const Holder* holder = nullptr;
};

struct TerminalColumn {
    /// From 1. At 0 the terminal has no such column.
    int position = 0;
    const char* heading = nullptr;
    std::function<QString(const ColumnInput&)> text;
    Qt::AlignmentFlag alignment = Qt::AlignLeft;
    /// If not, it is filled on the lock's first line only.
    bool isPerHolder = false;
};

/// One column of locks, for JSON, CSV and the terminal's table.
struct OutputColumn {
    enum class ExportedIn { Json, JsonAndCsv, Neither };

    const char* key;
    ExportedIn exportedIn;
    /// A CSV cell is made from this too.
    std::function<QJsonValue(const ColumnInput&)> value;
    TerminalColumn terminal;
};

/// In the order of the CSV.
[[nodiscard]] std::span<const OutputColumn> outputColumns();

[[nodiscard]] QJsonObject toJson(const TrackedLock& lock, const ClientNames& clientNames = {});

template <std::integral Number>
QJsonValue orNull(std::optional<Number> number)
{
    return number ? QJsonValue(*number) : QJsonValue();
}

template <typename Span>
QJsonValue millisecondsOrNull(std::optional<Span> span)
{
    return span ? QJsonValue(qint64{std::chrono::floor<Milliseconds>(*span).count()}) : QJsonValue();
}

} // namespace lockscope::inspect
