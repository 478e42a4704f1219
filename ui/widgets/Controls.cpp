#include "ui/widgets/Controls.h"

#include "lockscope/base/Result.h"
#include "ui/widgets/Badge.h"

#include <QAction>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollArea>
#include <QSplitter>
#include <QStyle>
#include <QTabBar>
#include <QVariant>

namespace lockscope::ui {

namespace {

constexpr qsizetype longestToolTip = 1000;

constexpr Names<Tone, 7> toneNames{{{Tone::Text, "text"},
                                    {Tone::Muted, "muted"},
                                    {Tone::Accent, "accent"},
                                    {Tone::OnAccent, "on-accent"},
                                    {Tone::Good, "good"},
                                    {Tone::Warning, "warning"},
                                    {Tone::Danger, "danger"}}};

} // namespace

void setTextStyle(QWidget* widget, TextStyle style)
{
    theme::keepScaled(widget, [widget, style] { widget->setFont(theme::font(style)); });
}

QLabel* makeLabel(const QString& text, TextStyle style, Tone tone)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    setTextStyle(label, style);
    setTone(label, tone);
    return label;
}

QLabel* makeParagraph(const QString& text, Tone tone)
{
    auto* label = makeLabel(text, TextStyle::Body, tone);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // Otherwise one long word, such as a lock's name, would widen the window.
    label->setMinimumWidth(1);
    return label;
}

QPlainTextEdit* makeTextBox(const QString& name, int lines)
{
    auto* box = new QPlainTextEdit;
    box->setAccessibleName(name);
    box->setReadOnly(true);
    box->setTabChangesFocus(true);
    setTextStyle(box, TextStyle::Code);
    theme::keepScaled(box, [box, lines] {
        box->setFixedHeight((box->fontMetrics().lineSpacing() + 1) * lines + theme::gap * 3 / 2);
    });
    return box;
}

QToolButton* makeIconButton(const QString& icon, const QString& name)
{
    auto* button = new QToolButton;
    button->setIcon(theme::icon(icon));
    button->setToolTip(plainToolTip(name));
    button->setAccessibleName(name);
    return button;
}

QToolButton* makeActionButton(QAction* action)
{
    auto* button = new QToolButton;
    // Unless they are set, Qt makes both from the menu's text.
    if (action->toolTip() == action->text().remove(u'&')) {
        action->setIconText(withoutAccessKey(action->text()));
        action->setToolTip(action->iconText());
    }
    button->setDefaultAction(action);
    return button;
}

QWidget* makePushButton(const char* name, QAction* action, Tone tone)
{
    auto* button = named(name, new QPushButton(action->iconText()));
    setTone(button, tone);
    button->setEnabled(action->isEnabled());
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    return button;
}

QAction* makeAction(const char* name, const QString& icon, const QString& menuText, const QString& buttonText,
                    const QKeySequence& keys, QObject* parent)
{
    auto* action = named(name, new QAction(theme::icon(icon, Tone::Muted, Tone::Accent), menuText, parent));
    action->setIconText(buttonText);
    action->setShortcut(keys);
    action->setToolTip(keys.isEmpty() ? buttonText
                                      : Tr::tr("%1 (%2)").arg(buttonText, keys.toString(QKeySequence::NativeText)));
    return action;
}

QToolButton* makeTextButton(const char* look)
{
    auto* button = new QToolButton;
    button->setProperty("look", QString::fromLatin1(look));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    theme::keepScaled(button, [button] { button->setIconSize(iconBesideText * theme::scale()); });
    return button;
}

QTabBar* makeTabBar(const QString& name, const char* look)
{
    auto* tabs = new QTabBar;
    tabs->setAccessibleName(name);
    tabs->setProperty("look", QString::fromLatin1(look));
    tabs->setDrawBase(false);
    tabs->setExpanding(false);
    tabs->setElideMode(Qt::ElideNone);
    return tabs;
}

QFrame* makeFrame(const char* look)
{
    auto* frame = new QFrame;
    frame->setProperty("look", QString::fromLatin1(look));
    return frame;
}

QWidget* makeSplitter(const char* name, Qt::Orientation orientation, QWidget* first, QWidget* second,
                      const QWidget* growing)
{
    auto* splitter = named(name, new QSplitter(orientation));
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(theme::gap * 3 / 2);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setStretchFactor(growing == first ? 0 : 1, 1);
    // The other starts at its least size.
    splitter->setSizes({1, 1});
    return splitter;
}

QWidget* scrollable(QWidget* content, const QString& name)
{
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setAccessibleName(name);
    area->setFocusPolicy(name.isEmpty() ? Qt::NoFocus : Qt::TabFocus);
    if (!name.isEmpty())
        area->setProperty("look", "focusable");
    return area;
}

QString plainToolTip(const QString& text)
{
    if (text.isEmpty())
        return {};
    const auto shown = text.size() > longestToolTip ? text.left(longestToolTip) + u'…' : text;
    return QStringLiteral("<p style='white-space:pre-wrap'>%1</p>").arg(shown.toHtmlEscaped());
}

QString withoutMnemonic(QString text)
{
    return text.replace(u'&', QStringLiteral("&&"));
}

QString withoutAccessKey(QString menuText)
{
    static const QRegularExpression accessKey(R"(\(&\w\)|&(?=\w))");
    return menuText.remove(accessKey);
}

void showIfAny(QLabel* label, const QString& text)
{
    label->setText(text);
    label->setVisible(!text.isEmpty());
}

void showText(QPlainTextEdit* box, const QString& text)
{
    if (text != box->toPlainText())
        box->setPlainText(text);
}

void showMark(QToolButton* button, const Mark& mark)
{
    if (button->accessibleName() == mark.word && hasTone(button, mark.tone))
        return;
    button->setAccessibleName(mark.word);
    button->setText(withoutMnemonic(mark.word));
    button->setIcon(theme::icon(mark.icon, mark.tone));
    setTone(button, mark.tone);
}

bool hasTone(const QWidget* widget, Tone tone)
{
    return widget->property("tone") == nameOf(tone, toneNames);
}

void setTone(QWidget* widget, Tone tone)
{
    if (hasTone(widget, tone))
        return;
    widget->setProperty("tone", nameOf(tone, toneNames));
    // A style sheet reads properties only when it polishes.
    if (widget->testAttribute(Qt::WA_WState_Polished)) {
        const auto font = widget->font();
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
        // Polishing brings back the font that the widget was first polished with.
        widget->setFont(font);
        widget->update();
    }
}

} // namespace lockscope::ui
