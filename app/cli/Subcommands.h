#pragma once

#include "cli/Subcommand.h"

namespace lockscope::cli {

// Each is defined in a file of its own.

/// In the order of the help.
inline std::vector<std::unique_ptr<Subcommand>> addSubcommands([[maybe_unused]] CLI::App& program)
{
    std::vector<std::unique_ptr<Subcommand>> all;
    return all;
}

} // namespace lockscope::cli
