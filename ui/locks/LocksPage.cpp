#include "ui/locks/LocksPage.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Language.h"
#include "lockscope/inspect/formats/UserRules.h"
#include "ui/locks/Exporting.h"
#include "ui/locks/LockCommands.h"
#include "ui/locks/details/LockDetails.h"
#include "ui/locks/details/LockView.h"
#include "ui/locks/drawer/Drawer.h"
#include "ui/locks/list/CountBar.h"
#include "ui/locks/list/LockList.h"
#include "ui/locks/list/LockModel.h"
#include "ui/locks/list/LockTableView.h"
#include "ui/locks/list/NoMatchView.h"
#include "ui/locks/list/SearchBar.h"
#include "ui/session/Session.h"
#include "ui/widgets/MessageBar.h"

#include <QAction>

namespace lockscope::ui {

namespace {

/// What a rule for the keys that are being sought would say.
QString globForSearch(const inspect::Search& search)
{
    if (search.isEmpty() || search.isException())
        return {};
    const auto typed = search.text().toUtf8();
    return typed.contains('*') ? search.text() : inspect::suggestedGlob(unescaped(typed).value_or(typed));
}

} // namespace

void LocksPage::showOnly(const QByteArray& prefix)
{
    m_search->setText(escaped(prefix));
    m_counts->showAll();
}

void LocksPage::focusSearch()
{
    m_search->focusSearch();
}

void LocksPage::showEvent(QShowEvent* /*event*/)
{
    m_isShown = true;
    m_absence.stop();
    refresh();
}

void LocksPage::hideEvent(QHideEvent* /*event*/)
{
    m_isShown = false;
    m_absence.start();
    m_commands->setSubject({});
}

void LocksPage::startAfresh()
{
    m_chosen = {};
    m_namesInView.clear();
    m_commands->setSubject({});
    m_model->clear();
    m_message->clear();
    m_warningsShown = 0;
}

void LocksPage::applyFilter()
{
    const inspect::Search search(m_search->text(), m_session.nicknames());
    m_model->setFilter(search, m_counts->filter());
    m_list->noMatch().setLastEvent({});
    m_drawer->setSearch(search);
}

void LocksPage::refresh()
{
    if (!m_isShown)
        return;
    // A long list follows the snapshots only now and then.
    if (m_model->isArranging())
        m_list->table().advanceBars();
    m_model->setSnapshot(m_session.snapshot());
    m_model->setStale(m_session.health() != Session::Health::Live);
    showWarnings();
    showChosen();
}

void LocksPage::showList()
{
    const auto& listing = *m_model->listing();
    m_counts->showCounts(m_model->isStale() ? nullptr : &listing);
    m_list->table().highlight(m_chosen);
    m_export->setEnabled(!listing.rows.empty());
    if (!m_chosen.name)
        showChosen();

    auto names = m_list->table().namesInView();
    if (m_session.inspector() != nullptr && std::exchange(m_namesInView, names) != names)
        m_session.inspector()->setInView(names);
}

void LocksPage::showWarnings()
{
    const auto warnings = m_session.fileProblems() + m_session.snapshot()->status.warningsAt(now());
    // Once dismissed, the bar comes back only for a further warning, not for a new figure in an old one.
    const bool hasNews = warnings.size() > std::exchange(m_warningsShown, warnings.size());
    if (warnings.isEmpty())
        m_warnings->clear();
    else if (hasNews || !m_warnings->isHidden())
        m_warnings->say(Tone::Warning, warnings.join(u'\n'));
}

void LocksPage::showChosen()
{
    if (!m_isShown)
        return;
    const auto& listing = *m_model->listing();
    const auto* group = m_chosen.group ? listing.findGroup(*m_chosen.group) : nullptr;
    Subject subject;
    if (m_chosen.name)
        subject = showChosenLock(*m_chosen.name);
    else if (group)
        subject = showChosenGroup(*group);
    else
        m_details->showNothing();

    if (subject.glob.isEmpty() || listing.noMatch)
        subject.glob = globForSearch(listing.query.search);
    m_commands->setSubject(std::move(subject));
}

Subject LocksPage::showChosenLock(const QByteArray& name)
{
    const auto snapshot = m_session.snapshot();
    const auto focus = snapshot->focus && snapshot->focus->askedFor == name ? *snapshot->focus : inspect::Focus();
    Subject subject{.lock = focus.lock ? focus.lock : snapshot->find(name), .glob = inspect::suggestedGlob(name)};
    if (!subject.lock) {
        m_details->showLookUp(name, focus.problem ? focus.problem : m_session.error());
        return subject;
    }

    const auto& state = subject.lock->state();
    subject.isStale = snapshot->status.isStaleAt(now(), state);
    m_details->showLock(*subject.lock, subject.isStale, snapshot->events, m_session.nicknames());
    m_details->setHint(state.offersRelease() ? m_commands->obstacle() : state.library->shownWarning());
    subject.holder = m_details->lockView().chosenHolder();
    subject.waiter = m_details->lockView().chosenWaiter();
    return subject;
}

Subject LocksPage::showChosenGroup(const inspect::LockGroup& group)
{
    const auto& listing = *m_model->listing();
    const bool isClient = listing.query.groupBy == inspect::GroupBy::Client;
    m_details->showGroup(group, listing.titleOf(group), listing.query.groupBy.value(), m_model->isStale());
    m_details->setHint(isClient ? m_commands->obstacle() : QString());
    return {.isStale = m_model->isStale(), .client = isClient ? group.key : QByteArray()};
}

void LocksPage::choose(const RowId& id)
{
    m_chosen = id;
    m_session.inspector()->setFocus(id.name);
    showChosen();
}

void LocksPage::reveal(const QByteArray& name)
{
    choose({.name = name});
    auto& table = m_list->table();
    table.highlight(m_chosen);
    table.scrollTo(table.currentIndex());
}

void LocksPage::lookUp()
{
    const inspect::Search search(m_search->text());
    if (!m_session.server() || search.isEmpty() || search.isException())
        return;
    const auto name = unescaped(search.text().toUtf8());
    if (!name) {
        m_message->say(Tone::Danger, name.error().message);
        return;
    }
    m_message->clear();
    m_counts->showAll();
    reveal(*name);
}

Exportable LocksPage::exportable() const
{
    const auto listing = m_model->listing();
    return {listing->query.groupBy ? "lock-groups" : "locks", [listing](inspect::ExportFormat format) {
                if (!listing->query.groupBy)
                    return inspect::exported(listing->locks, format, listing->query.nicknames);
                // Grouped anew, since the labels on show are translated.
                const InEnglish inEnglish;
                return inspect::exported(listLocks(listing->snapshot, listing->query)->groups, format);
            }};
}

} // namespace lockscope::ui
