#pragma once

#include "lockscope/connections/config/Files.h"
#include "lockscope/connections/config/Values.h"

/// From settings to a server.
namespace lockscope::connections::config {

/// Nothing if the settings do not speak of the reader's kind of server.
using Found = Result<std::optional<Imported>>;

/// The same server and login, wherever they were read.
[[nodiscard]] bool agree(const Found& one, const Found& other);

/// With no host it is localhost, and a note says so.
void readHostAndPort(const Settings& settings, Values& values, const QString& hostKey, const QString& portKey,
                     Imported& imported);

/// It is a tag, a `class` key or the value.
[[nodiscard]] QString javaClassAt(const Settings& settings, const QString& key);
/// These two fill in `clientSettings`. `values` is a copy, since a flaw in those does not concern the server.
void readRedissonClient(const Settings& settings, Values values, const QString& prefix, const QString& block,
                        Imported& imported);
void readSpringClient(Values values, const QString& prefix, Imported& imported);

[[nodiscard]] bool hasRedissonBlock(const Settings& settings, const QString& prefix);
/// `values` reads `settings`, in which Redisson's keys start with `prefix`.
[[nodiscard]] Found readRedisson(const Settings& settings, const QString& prefix, Values values);
/// These two yield a server or an error.
[[nodiscard]] Found readRedissonFile(Files& files, const QString& path);
[[nodiscard]] Found readRedissonFileAt(Files& files, const Settings& settings, const QString& key);

[[nodiscard]] Found readSpring(Files& files, const Settings& settings);
[[nodiscard]] Found readQuarkus(Files& files, const Settings& settings);
[[nodiscard]] Found readMicronaut(Files& files, const Settings& settings);
[[nodiscard]] Found readDotenv(Files& files, const Settings& settings);

} // namespace lockscope::connections::config
