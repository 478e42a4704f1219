#pragma once

#include "lockscope/connections/config/Values.h"

/// The names of profiles, and Spring's expressions of them.
namespace lockscope::connections::config {

inline constexpr int mostProfiles = 100;

[[nodiscard]] QStringList profilesNamedIn(const QString& text);
/// `condition` is like `(prod | dr) & !staging`.
[[nodiscard]] bool isMet(QString condition, const QStringList& active);
[[nodiscard]] QStringList profilesUnder(Values& values, const QString& key);
/// For a message.
[[nodiscard]] QString listed(const QStringList& names);

} // namespace lockscope::connections::config
