#include "Audit.h"

#include "ui/widgets/ElidedLabel.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QButtonGroup>
#include <QMenu>
#include <QPointer>
#include <QScrollArea>
#include <QShortcut>
#include <QTabBar>
#include <QTest>

namespace lockscope::testing {

namespace {

QString describe(const QObject* object)
{
    return QStringLiteral("%1 “%2” “%3”")
        .arg(object->metaObject()->className(), object->objectName(), object->property("text").toString().left(60));
}

QWidgetList partsOf(const QWidget& window)
{
    auto parts = window.findChildren<QWidget*>();
    parts.removeIf([&window](const QWidget* part) { return !part->isVisible() || part->window() != &window; });
    return parts;
}

/// The insides of Qt's own controls are not.
bool isControl(const QWidget* widget)
{
    const auto* parent = widget->parentWidget();
    if (parent->inherits("QComboBox") || parent->inherits("QLineEdit") || parent->inherits("QTabBar"))
        return false;
    return widget->inherits("QAbstractButton") || widget->inherits("QTabBar")
        || ((widget->focusPolicy() & Qt::TabFocus) != 0 && !widget->inherits("QHeaderView")
            && widget->focusProxy() == nullptr);
}

bool hasName(const QWidget* control)
{
    const auto* button = qobject_cast<const QAbstractButton*>(control);
    const auto labels = control->parentWidget()->findChildren<QLabel*>(Qt::FindDirectChildrenOnly);
    return !control->accessibleName().isEmpty() || (button != nullptr && !button->text().isEmpty())
        || std::ranges::count(labels, control, &QLabel::buddy) > 0;
}

bool isCutOff(const QWidget* widget)
{
    if (const auto* label = qobject_cast<const QLabel*>(widget);
        label && !qobject_cast<const ui::ElidedLabel*>(label)) {
        return label->wordWrap() ? label->height() < label->heightForWidth(label->width())
                                 : label->width() < label->sizeHint().width();
    }
    if (widget->inherits("QPushButton") || widget->inherits("QCheckBox"))
        return widget->width() < widget->sizeHint().width();
    if (widget->inherits("QToolButton"))
        return widget->width() < widget->fontMetrics().horizontalAdvance(widget->property("text").toString())
            && widget->width() < widget->sizeHint().width() && isControl(widget);
    if (const auto* area = qobject_cast<const QScrollArea*>(widget))
        return area->widget()->width() > area->viewport()->width();
    return false;
}

QStringList toolTipsOf(const QWidget* widget)
{
    QStringList tips{widget->toolTip()};
    if (const auto* tabs = qobject_cast<const QTabBar*>(widget)) {
        for (int tab = 0; tab < tabs->count(); ++tab)
            tips << tabs->tabToolTip(tab);
    }
    if (const auto* view = qobject_cast<const QAbstractItemView*>(widget); view && !view->inherits("QHeaderView")) {
        const auto* model = view->model();
        for (int row = 0; row < model->rowCount(); ++row) {
            for (int column = 0; column < model->columnCount(); ++column)
                tips << model->index(row, column).data(Qt::ToolTipRole).toString();
        }
    }
    return tips;
}

bool rendersMarkup(const QWidget* widget)
{
    const auto* label = qobject_cast<const QLabel*>(widget);
    const bool losesAmpersand =
        widget->inherits("QAbstractButton") && widget->property("text").toString().contains(markup);
    return losesAmpersand || (label != nullptr && label->textFormat() != Qt::PlainText)
        || toolTipsOf(widget).join(u'\n').contains(markup);
}

class KeyLedger {
public:
    explicit KeyLedger(QStringList& problems)
        : m_problems(problems)
    {
    }

    void claim(const QKeySequence& keys, const QObject* claimant)
    {
        if (keys.isEmpty())
            return;
        if (const auto* rival = m_claims.value(keys, claimant); rival != claimant)
            m_problems << describe(claimant) + " and " + describe(rival) + " both claim " + keys.toString();
        m_claims[keys] = claimant;
    }

private:
    QStringList& m_problems;
    QMap<QKeySequence, const QObject*> m_claims;
};

void auditMenu(const QWidget& menu, KeyLedger& mnemonics, KeyLedger& shortcuts, QStringList& problems)
{
    for (const auto* action : menu.actions()) {
        mnemonics.claim(QKeySequence::mnemonic(action->text()), action);
        for (const auto& keys : action->shortcuts())
            shortcuts.claim(keys, action);
        if (const auto* submenu = action->menu<QMenu*>()) {
            KeyLedger own(problems);
            auditMenu(*submenu, own, shortcuts, problems);
        }
    }
}

void auditKeys(const QWidget& window, QStringList& problems)
{
    KeyLedger keys(problems);
    for (const auto* part : partsOf(window)) {
        if (part->inherits("QMenuBar"))
            auditMenu(*part, keys, keys, problems);
        if (part->inherits("QAbstractButton")
            || (part->inherits("QLabel") && static_cast<const QLabel*>(part)->buddy()))
            keys.claim(QKeySequence::mnemonic(part->property("text").toString()), part);
        for (const auto* shortcut : part->findChildren<QShortcut*>(Qt::FindDirectChildrenOnly))
            keys.claim(shortcut->key(), shortcut);
    }
}

/// Of buttons that exclude each other, Tab reaches one and the arrows the rest.
bool isReachedByArrows(const QWidget* control)
{
    const auto* button = qobject_cast<const QAbstractButton*>(control);
    return button != nullptr && button->group() != nullptr && !button->isChecked();
}

void auditTabbing(QWidget& window, QStringList& problems)
{
    QList<QPointer<QWidget>> unreached;
    for (auto* part : partsOf(window)) {
        if (isControl(part) && !isReachedByArrows(part))
            unreached << part;
    }
    // Twice round, since what has the focus may bring more controls to light.
    for (auto presses = 2 * unreached.size() + 20; presses > 0 && !unreached.isEmpty(); --presses) {
        QTest::keyClick(window.focusWidget() ? window.focusWidget() : &window, Qt::Key_Tab);
        unreached.removeAll(window.focusWidget());
    }
    for (const auto& control : unreached) {
        if (control && control->isVisible() && control->isEnabled())
            problems << "Tab does not reach " + describe(control);
    }
}

} // namespace

QStringList problemsOf(QWidget& window)
{
    // Each pass settles one level of nested layouts.
    for (int pass = 0; pass < 8; ++pass)
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);

    QStringList problems;
    if (window.width() > 1280 || window.height() > 720)
        problems << describe(&window) + QStringLiteral(" needs %1x%2").arg(window.width()).arg(window.height());
    for (const auto* part : partsOf(window)) {
        if (isControl(part) && !hasName(part))
            problems << describe(part) + " has no accessible name";
        if (isCutOff(part))
            problems << describe(part) + " is cut off";
        if (rendersMarkup(part))
            problems << describe(part) + " does not keep its text plain";
    }
    auditKeys(window, problems);
    auditTabbing(window, problems);
    return problems;
}

} // namespace lockscope::testing
