#pragma once

#include "lockscope/base/Time.h"

#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace lockscope::simulation {

/// SplitMix64. The standard distributions differ between libraries, so a seed would not replay everywhere.
class Random {
public:
    explicit Random(uint64_t seed)
        : m_state(seed)
    {
    }

    uint64_t next()
    {
        auto value = m_state += 0x9e3779b97f4a7c15U;
        value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
        value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
        return value ^ (value >> 31U);
    }

    /// A generator whose draws do not shift this one's.
    Random fork() { return Random(next()); }

    size_t below(size_t count) { return next() % count; }
    bool percent(int chance) { return between(0, 99) < chance; }

    /// Both ends included.
    int between(int low, int high) { return low + static_cast<int>(below(static_cast<size_t>(high - low) + 1)); }
    Duration between(Duration low, Duration high)
    {
        return low + Duration(below(static_cast<size_t>((high - low).count()) + 1));
    }

    /// Every power of two in the range is about as likely as any other.
    Duration logUniform(Duration low, Duration high)
    {
        const auto start = low * (int64_t{1} << between(0, std::ilogb(high / low)));
        return between(start, std::min(2 * start, high));
    }

    template <typename T>
    T oneOf(std::initializer_list<T> choices)
    {
        return choices.begin()[below(choices.size())];
    }
    auto& pick(auto& choices) { return choices[below(std::size(choices))]; }

private:
    uint64_t m_state;
};

} // namespace lockscope::simulation
