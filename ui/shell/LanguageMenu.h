#pragma once

#include "ui/shell/Translation.h"

#include <QMenu>

namespace lockscope::ui {

/// What the application's event loop ends with when the window is to open again, in another language.
inline constexpr int reopeningStatus = -1;

/// Remembers the language. Widgets get their texts when they are made, so it offers to open the window again.
class LanguageMenu : public QMenu {
    Q_OBJECT

public:
    LanguageMenu(WindowSettings& settings, QWidget* window);

private:
    void choose(Language language);

    WindowSettings& m_settings;
    Language m_spoken;
};

} // namespace lockscope::ui
