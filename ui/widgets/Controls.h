#pragma once

#include "ui/theme/Icons.h"

#include <QBoxLayout>
#include <QFontMetrics>
#include <QFrame>
#include <QLabel>
#include <QToolButton>

class QPlainTextEdit;
class QTabBar;

/// The window's vocabulary. Make labels and tooltips here: left to itself, Qt renders any text that looks like HTML,
/// and a lock's name can be anything.
namespace lockscope::ui {

struct Mark;

/// Wider than the icon, since a style sheet has no setting for the space between a button's icon and its text.
inline constexpr QSize iconBesideText{theme::iconSize + 4, theme::iconSize};

/// The font then follows presentation mode.
void setTextStyle(QWidget* widget, TextStyle style);

[[nodiscard]] QLabel* makeLabel(const QString& text = {}, TextStyle style = TextStyle::Body, Tone tone = Tone::Text);
/// A label that wraps, and can be selected with the mouse.
[[nodiscard]] QLabel* makeParagraph(const QString& text = {}, Tone tone = Tone::Text);
/// Read-only, monospaced text that is this many lines high.
[[nodiscard]] QPlainTextEdit* makeTextBox(const QString& name, int lines);
/// A button with only an icon. `name` is for its tooltip and for screen readers.
[[nodiscard]] QToolButton* makeIconButton(const QString& icon, const QString& name);
/// The same for an action.
[[nodiscard]] QToolButton* makeActionButton(QAction* action);
/// A push button for an action, with its icon text.
[[nodiscard]] QWidget* makePushButton(const char* name, QAction* action, Tone tone = Tone::Text);
/// `buttonText` is for its buttons and their tooltips.
[[nodiscard]] QAction* makeAction(const char* name, const QString& icon, const QString& menuText,
                                  const QString& buttonText, const QKeySequence& keys, QObject* parent);
/// A button with an icon and text, for one of the looks of controls.qss or none.
[[nodiscard]] QToolButton* makeTextButton(const char* look = "");
/// Tabs that are as wide as their text, with no frame.
[[nodiscard]] QTabBar* makeTabBar(const QString& name, const char* look = "");
[[nodiscard]] QFrame* makeFrame(const char* look);
/// Its position is remembered under `name`. `growing` is the one of the two that takes any new room.
[[nodiscard]] QWidget* makeSplitter(const char* name, Qt::Orientation orientation, QWidget* first, QWidget* second,
                                    const QWidget* growing);
/// Lets `content` scroll up and down when the window is too low for it. With a `name`, it takes the focus itself,
/// which content with no controls of its own needs to be scrolled by keys.
[[nodiscard]] QWidget* scrollable(QWidget* content, const QString& name = {});

/// A tooltip that shows `text` as it is, cut short if it would fill the screen.
[[nodiscard]] QString plainToolTip(const QString& text);
/// For buttons, tabs and menus, where `&` would underline a letter and claim a shortcut.
[[nodiscard]] QString withoutMnemonic(QString text);
/// A menu's text, for use elsewhere. QAction would turn `文件(&F)` into `文件(F)`.
[[nodiscard]] QString withoutAccessKey(QString menuText);

/// Hides the label while its text is empty.
void showIfAny(QLabel* label, const QString& text);
/// The same text again leaves what the user has selected in it.
void showText(QPlainTextEdit* box, const QString& text);

/// For a button with the look of a chip.
void showMark(QToolButton* button, const Mark& mark);

[[nodiscard]] bool hasTone(const QWidget* widget, Tone tone);
void setTone(QWidget* widget, Tone tone);

/// A layout with the window's spacing and the same margin all round.
template <typename Layout>
[[nodiscard]] Layout* makeLayout(QWidget* parent = nullptr, int margin = 0, int spacing = theme::gap)
{
    auto* layout = new Layout(parent);
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(spacing);
    return layout;
}

/// Gives a widget the name by which tests and settings find it.
template <typename Object>
Object* named(const char* name, Object* object)
{
    object->setObjectName(QLatin1StringView(name));
    return object;
}

/// Room for this many Latin letters. The average of a Chinese font is that of its ideographs, which are twice as wide.
[[nodiscard]] inline int widthOfLetters(const QFontMetrics& metrics, int count)
{
    return std::min(metrics.averageCharWidth(), metrics.horizontalAdvance(u'0')) * count;
}

} // namespace lockscope::ui
