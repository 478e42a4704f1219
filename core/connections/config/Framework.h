#pragma once

#include "lockscope/connections/config/Readers.h"
#include "lockscope/connections/config/Stack.h"

namespace lockscope::connections::config {

/// How one kind of application finds its settings, and the server in them.
struct Framework {
    Result<Stack> (*stack)(Files& files, const LaunchOptions& choice);
    Found (*read)(Files& files, const Settings& settings);
    /// What `read` looks for, for a message.
    const char* keys;
};

/// Judged by the keys of the named file, and of the application's other files next to it.
[[nodiscard]] Result<Framework> frameworkOf(Files& files);

} // namespace lockscope::connections::config
