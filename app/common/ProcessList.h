#pragma once

namespace lockscope::app {

/// Takes what could be a password out of this process's entry in the process list: the login of a URL, the value of
/// `--sentinel-password`, and the arguments of a command after `--`. Of `argv`, only the first stays usable.
void hidePasswordsFromProcessList(int argc, const char* const* argv);

} // namespace lockscope::app
