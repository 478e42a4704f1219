#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/base/Time.h"

namespace lockscope {

/// Reads `250ms`, `1.5 s`, `2m` or `1h`, up to a year. Only zero needs no unit.
[[nodiscard]] Result<Duration> parseDuration(QStringView text);

/// Reads ISO 8601, such as `2027-01-04T03:15:00Z`, as epoch milliseconds. With no offset it is local time.
[[nodiscard]] Result<qint64> parseTime(QStringView text);

/// Reads `200MB` or `1.5 GB` as bytes. `MiB` and `GiB` are binary.
[[nodiscard]] Result<qint64> parseSize(QStringView text);

/// The shortest exact spelling that parseDuration() reads, for files and form fields.
[[nodiscard]] QString spellDuration(Duration duration);

/// For people, to about three digits: `840 µs`, `12.4 ms`, `3 min 20 s`.
[[nodiscard]] QString formatDuration(Duration duration);

/// `12,345`
[[nodiscard]] QString formatCount(qint64 count);

/// `0.4/s`, `3,200/s`
[[nodiscard]] QString formatRate(double perSecond);

/// What stands for a value that is not known.
inline constexpr QChar unknownValue{u'–'};

} // namespace lockscope
