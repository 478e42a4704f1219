#include "ui/lessons/ControlBar.h"

#include "ui/lessons/LessonActions.h"
#include "ui/lessons/views/Slide.h"
#include "ui/widgets/Controls.h"

#include <QAction>
#include <QCheckBox>
#include <QPainter>
#include <QPushButton>

namespace lockscope::ui {

namespace {

/// A check box whose state can be told from the back row.
class FaultSwitch : public QCheckBox {
public:
    [[nodiscard]] QSize sizeHint() const override
    {
        const double em = slide::em(font());
        return QSizeF(3.4 * em + fontMetrics().horizontalAdvance(text()), 1.6 * em).toSize();
    }
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    [[nodiscard]] bool hitButton(const QPoint& place) const override { return rect().contains(place); }

    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const double em = slide::em(font());
        const QRectF track(0.25 * em, height() / 2.0 - 0.65 * em, 2.4 * em, 1.3 * em);
        const auto color = theme::color(isChecked() && isEnabled() ? Tone::Warning : Tone::Muted);
        slide::fillRounded(painter, track, track.height() / 2, color);
        painter.setBrush(theme::surface());
        painter.drawEllipse(track.center() + QPointF((isChecked() ? 0.55 : -0.55) * em, 0), em / 2, em / 2);
        slide::write(painter, QRectF(rect()).adjusted(3.1 * em, 0, 0, 0), text(),
                     theme::color(isChecked() ? Tone::Text : Tone::Muted));
        if (hasFocus()) {
            painter.setPen(QPen(theme::color(Tone::Accent), 2));
            painter.setBrush(Qt::NoBrush);
            painter.drawRoundedRect(rect().adjusted(1, 1, -1, -1), theme::gap, theme::gap);
        }
    }
};

QAbstractButton* bindToAction(QAbstractButton* button, QAction* action, Tone tone = Tone::Text)
{
    // A click must leave the focus with the page, where Space and the arrows drive the replay.
    button->setFocusPolicy(Qt::TabFocus);
    button->setObjectName(action->objectName());
    setTone(button, tone);
    const auto follow = [button, action] {
        button->setText(withoutMnemonic(action->iconText()));
        button->setToolTip(plainToolTip(action->toolTip()));
        button->setEnabled(action->isEnabled());
        button->setChecked(action->isChecked());
    };
    follow();
    QObject::connect(action, &QAction::changed, button, follow);
    QObject::connect(button, &QAbstractButton::clicked, action, &QAction::trigger);
    return button;
}

} // namespace

ControlBar::ControlBar(const LessonActions& actions)
    : m_forLesson(new QWidget)
{
    // Equal shares, so that nothing moves when Play becomes Pause.
    auto* row = makeLayout<QHBoxLayout>(this);
    row->addWidget(bindToAction(new QPushButton, actions.back), 1);
    row->addWidget(bindToAction(new QPushButton, actions.play, Tone::Accent), 1);
    row->addWidget(bindToAction(new QPushButton, actions.next), 1);
    row->addWidget(m_forLesson, 6);

    auto policy = m_forLesson->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    m_forLesson->setSizePolicy(policy);
    auto* rest = makeLayout<QHBoxLayout>(m_forLesson);
    rest->addSpacing(theme::gap);
    rest->addWidget(bindToAction(new FaultSwitch, actions.fault));
    rest->addStretch();
    rest->addWidget(bindToAction(new QPushButton, actions.keys));
    rest->addWidget(bindToAction(new QPushButton, actions.fix));
}

void ControlBar::setForLesson(bool isForLesson)
{
    m_forLesson->setVisible(isForLesson);
}

} // namespace lockscope::ui
