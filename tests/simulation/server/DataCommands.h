#pragma once

#include "simulation/server/Keyspace.h"

namespace lockscope::simulation {

/// A command that works on keys alone.
struct DataCommand {
    /// A full server refuses only what allocates.
    enum class Effect { Reads, Writes, Allocates };

    Effect effect;
    /// The least number of words, its name included.
    size_t arity;
    Value (*run)(Keyspace&, const Words&);
    /// Whether every argument is a key, and not only the first.
    bool hasManyKeys = false;
};

/// By its name in capitals. Null for any other command.
[[nodiscard]] const DataCommand* findDataCommand(const std::string& name);

} // namespace lockscope::simulation
