#include "lockscope/base/platform/ProcessTitle.h"

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <span>
#include <sstream>

namespace lockscope::platform {

namespace {

/// The memory from which the kernel reads /proc/PID/cmdline.
std::span<char> argumentMemory()
{
    constexpr int firstFieldAfterName = 3;
    constexpr int argumentStartField = 48;
    std::string line;
    std::getline(std::ifstream("/proc/self/stat"), line, '\0');
    std::istringstream fields(line.substr(line.rfind(')') + 1));
    std::string skipped;
    for (int field = firstFieldAfterName; field < argumentStartField; ++field)
        fields >> skipped;
    std::uintptr_t start = 0;
    std::uintptr_t end = 0;
    if (!(fields >> start >> end) || end <= start)
        return {};
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives a number
    return {reinterpret_cast<char*>(start), end - start};
}

} // namespace

void setProcessTitle(const std::vector<std::string>& words)
{
    const auto memory = argumentMemory();
    if (memory.empty())
        return;
    std::string title;
    for (const auto& word : words)
        title += word + '\0';
    // The last byte stays zero, or the kernel would read on into the environment.
    title.resize(memory.size() - 1);
    std::ranges::copy(title, memory.begin());
}

} // namespace lockscope::platform
