#pragma once

#include <QObject>

#include <optional>

namespace lockscope::ui {

/// A stretch of a plot's bottom axis.
struct Range {
    double from = 0;
    double to = 1;

    [[nodiscard]] double size() const { return to - from; }
    [[nodiscard]] bool contains(double place) const { return place >= from && place <= to; }
    [[nodiscard]] Range movedBy(double distance) const { return {from + distance, to + distance}; }
    /// `factor` times as long, with `anchor` at the same share of it.
    [[nodiscard]] Range scaledAbout(double anchor, double factor) const;
    /// Moved, and shortened only if it must be, to lie inside `bounds`.
    [[nodiscard]] Range within(Range bounds) const;

    bool operator==(const Range&) const = default;
};

/// What the user looks at along a bottom axis. Plots that share one zoom together, and are read out at the same place.
class Viewport : public QObject {
    Q_OBJECT

public:
    /// Nothing leaves it to each plot.
    [[nodiscard]] std::optional<Range> zoom() const { return m_zoom; }
    void zoomTo(std::optional<Range> zoom);

    [[nodiscard]] std::optional<double> pointer() const { return m_pointer; }
    void pointAt(std::optional<double> place);

Q_SIGNALS:
    void zoomed();
    void pointed();

private:
    std::optional<Range> m_zoom;
    std::optional<double> m_pointer;
};

} // namespace lockscope::ui
