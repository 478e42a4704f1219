#pragma once

#include "lockscope/load/scenario/Scenario.h"

#include <QList>

namespace lockscope::report {

/// The heights of a few bars that show the shape of a key's value: how likely each length of time is, or each name
/// from the first to the last. None for other keys, and for a value that makes no sense.
[[nodiscard]] QList<double> thumbnailOf(const load::LockUse& use, const QString& key);
[[nodiscard]] QList<double> thumbnailOf(const load::Group& group, const QString& key);

} // namespace lockscope::report
