#pragma once

#include "bench/listing/TimedRun.h"

namespace lockscope::bench {

/// The times of some commands at a usual size, and at ten times that.
class Sheet {
public:
    /// Times `lockscope-cli` with these arguments, and ends the benchmark unless it prints `expected`.
    void time(const QString& row, const QStringList& arguments, const QByteArray& expected = {});
    /// For a command that changes something, and so cannot be repeated.
    void timeOnce(const QString& row, const QStringList& arguments, const QByteArray& expected = {});
    /// For another program, as a yardstick.
    void timePeer(const QString& row, const QStringList& command);

    [[nodiscard]] QString markdown() const;

private:
    void add(const QString& row, const QStringList& command, const QByteArray& expected, int rounds);

    /// In the order of their first run. A row's second run is the larger size.
    QList<std::pair<QString, QList<TimedRun>>> m_rows;
};

} // namespace lockscope::bench
