#pragma once

#include "lockscope/load/Scenario.h"

#include <QJsonObject>

namespace lockscope::report::json {

/// A result of version 1 with the fields of today's. What it did not record is null, empty or zero.
[[nodiscard]] QJsonObject upgradedFromVersion1(const QJsonObject& old, const load::Scenario& scenario);

} // namespace lockscope::report::json
