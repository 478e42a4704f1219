#pragma once

#include "ui/theme/Theme.h"

#include <QFrame>

#include <functional>

class QLabel;
class QPushButton;

namespace lockscope::ui {

class IconView;

/// The next step that a message or an empty screen offers. With no label, there is none.
struct Remedy {
    QString label;
    std::function<void()> perform;
};

/// An inline message, above what it is about. It is hidden while it has nothing to say.
class MessageBar : public QFrame {
    Q_OBJECT

public:
    enum class Closing { WhenResolved, ByUser };

    explicit MessageBar(Closing closing = Closing::WhenResolved);

    void say(Tone tone, const QString& text, Remedy remedy = {});
    void clear();

Q_SIGNALS:
    void said(lockscope::ui::Tone tone, const QString& text, bool hasRemedy);

private:
    IconView* m_icon;
    QLabel* m_text;
    QPushButton* m_remedyButton;
    Remedy m_remedy;
};

} // namespace lockscope::ui
