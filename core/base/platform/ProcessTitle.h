#pragma once

#include <string>
#include <vector>

namespace lockscope::platform {

/// Replaces the command line that the process list shows, cut to the length of the original. It overwrites the strings
/// of `argv`, so copy what is needed of them first.
void setProcessTitle(const std::vector<std::string>& words);

} // namespace lockscope::platform
