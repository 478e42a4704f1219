#pragma once

#include "simulation/base/Trace.h"
#include "simulation/server/Value.h"

namespace lockscope::simulation {

/// An owner in a process.
struct Holder {
    int process = 0;
    /// Zero for a call of the process as a whole.
    int64_t owner = 0;

    /// Finds `client:number` in a hash field, a queue entry or the name of a marker key.
    [[nodiscard]] static std::optional<Holder> spelledIn(std::string_view text)
    {
        constexpr size_t idLength = 36;
        // A client may put digits of its own before the owner's.
        constexpr int64_t ownerModulus = 1'000'000;
        const auto start = text.find(commonIdPrefix);
        if (start == std::string_view::npos)
            return std::nullopt;
        const auto rest = text.substr(start + idLength + 1);
        return Holder{text[start + commonIdPrefix.size() + 1] - '0',
                      toInteger(rest.substr(0, rest.find(':'))).value() % ownerModulus};
    }

    [[nodiscard]] std::string describe() const
    {
        return 'p' + std::to_string(process) + (owner == 0 ? "" : ".o" + std::to_string(owner));
    }

    auto operator<=>(const Holder&) const = default;
};

/// It ends in `c`, the process and the site.
[[nodiscard]] inline std::string clientId(int process, size_t site)
{
    return std::string(commonIdPrefix) + 'c' + std::to_string(process) + std::to_string(site);
}

} // namespace lockscope::simulation
