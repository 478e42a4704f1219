#pragma once

#include "lockscope/load/scenario/Scenario.h"

#include <QJsonObject>

namespace lockscope::report::json {

/// A saved result of any version, with every field of the present one. What it did not record is null, empty or zero.
[[nodiscard]] QJsonObject upgraded(QJsonObject document, const load::Scenario& scenario);

} // namespace lockscope::report::json
