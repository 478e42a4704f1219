#pragma once

#include "lockscope/connections/ConfigFile.h"
#include "lockscope/connections/config/Settings.h"

#include <QDir>

/// Each yields nothing if the settings do not speak of its kind of server.
namespace lockscope::connections::config {

/// `variables` are those of the Spring file that holds or names the settings.
[[nodiscard]] Result<std::optional<Imported>> readRedisson(const Settings& settings, const Settings& variables = {});

/// `folder` stands in for the class path.
[[nodiscard]] Result<std::optional<Imported>> readSpring(const Settings& settings, const QDir& folder);

} // namespace lockscope::connections::config
