#pragma once

#include "simulation/base/EventQueue.h"

#include <string>

namespace lockscope::simulation {

/// What the ids of all simulated clients start with. A trace leaves it out.
inline constexpr std::string_view commonIdPrefix = "00000000-0000-0000-0000-000000000";

/// One line for each event of a run.
class Trace {
public:
    enum class Mode { Off, Hashed, Printed };

    explicit Trace(Mode mode = Mode::Off)
        : m_mode(mode)
    {
    }

    /// `describe` yields the text, and is not called while the trace is off.
    void add(const auto& describe)
    {
        if (m_mode != Mode::Off)
            write(describe());
    }

    [[nodiscard]] size_t hash() const { return m_hash; }
    /// As the lines are stamped.
    [[nodiscard]] std::string stamp(TimePoint moment) const;

private:
    void write(std::string text);

    Mode m_mode;
    TimePoint m_start = worldTime();
    size_t m_hash = 0;
};

[[nodiscard]] std::string describe(Duration duration);
/// On one line, in ASCII, and with client ids shortened.
[[nodiscard]] std::string printable(std::string text);

} // namespace lockscope::simulation
