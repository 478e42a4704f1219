#pragma once

#include <QStringList>

class QWidget;

namespace lockscope::testing {

/// What is wrong with a window or a dialog as it stands, a sentence each: a control with no name for a screen reader or
/// that Tab does not reach, keys that clash, text that is cut off, and text that Qt would take for HTML.
/// It moves the focus.
[[nodiscard]] QStringList problemsOf(QWidget& window);

/// For the names of locks and the like. problemsOf() finds it in any tooltip that would render it.
inline const QByteArray markup = "<h1>A&B";

} // namespace lockscope::testing
