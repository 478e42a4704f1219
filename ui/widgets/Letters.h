#pragma once

#include <QFontMetrics>

namespace lockscope::ui {

/// Room for this many Latin letters. The average of a Chinese font is that of its ideographs, which are twice as wide.
[[nodiscard]] inline int widthOfLetters(const QFontMetrics& metrics, int count)
{
    return std::min(metrics.averageCharWidth(), metrics.horizontalAdvance(u'0')) * count;
}

} // namespace lockscope::ui
