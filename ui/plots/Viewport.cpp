#include "ui/plots/Viewport.h"

#include <algorithm>

namespace lockscope::ui {

Range Range::scaledAbout(double anchor, double factor) const
{
    return {anchor - (anchor - from) * factor, anchor + (to - anchor) * factor};
}

Range Range::within(Range bounds) const
{
    if (size() >= bounds.size())
        return bounds;
    return movedBy(std::max(bounds.from - from, 0.0) - std::max(to - bounds.to, 0.0));
}

void Viewport::zoomTo(std::optional<Range> zoom)
{
    if (std::exchange(m_zoom, zoom) != zoom)
        Q_EMIT zoomed();
}

void Viewport::pointAt(std::optional<double> place)
{
    m_pointer = place;
    Q_EMIT pointed();
}

} // namespace lockscope::ui
