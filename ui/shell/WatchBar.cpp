#include "ui/shell/WatchBar.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/connections/Store.h"
#include "lockscope/inspect/monitoring/IncidentDetector.h"
#include "lockscope/inspect/text/Text.h"
#include "ui/session/Session.h"
#include "ui/shell/WindowSettings.h"
#include "ui/widgets/Badge.h"
#include "ui/widgets/Controls.h"

#include <QMenu>

namespace lockscope::ui {

namespace {

/// Its state, and a sentence on that.
std::pair<Mark, QString> stateOf(const WatchedServer& server)
{
    if (server.problem)
        return {{Tr::tr("not seen"), "error", Tone::Danger}, server.problem->message};
    if (!server.inspector || server.inspector->snapshot()->status.contact == inspect::ConnectionState::Connecting)
        return {{Tr::tr("connecting"), "hourglass", Tone::Muted}, {}};
    const auto& snapshot = *server.inspector->snapshot();
    const auto cause = whyUnobservable(snapshot.status, now());
    if (snapshot.status.isStaleAt(now()))
        return {{Tr::tr("not seen"), "error", Tone::Danger}, *cause};
    if (const auto stuck = snapshot.overview.of(inspect::LockHealth::Stuck); stuck > 0)
        return {{Tr::tr("%1 stuck").arg(formatCount(stuck)), "warning", Tone::Danger}, headlineOf(snapshot)};
    if (!snapshot.overview.isComplete)
        return {{Tr::tr("partly seen"), "question", Tone::Warning}, cause.value_or(headlineOf(snapshot))};
    return {{Tr::tr("%1 stuck").arg(0), "check", Tone::Text}, headlineOf(snapshot)};
}

} // namespace

WatchBar::WatchBar(Session& session, WindowSettings& settings)
    : m_session(session)
    , m_settings(settings)
    , m_menu(named("watchMenu", new QMenu(tr("&Keep Watching"), this)))
{
    auto* row = makeLayout<QHBoxLayout>(this, 0, theme::gap * 3 / 4);
    row->addWidget(makeLabel(tr("Watching"), TextStyle::Caption, Tone::Muted));
    row->addStretch();
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    hide();

    m_timer.callOnTimeout(this, &WatchBar::refresh);
    connect(m_menu, &QMenu::aboutToShow, this, &WatchBar::fillMenu);
    connect(&session.watchList(), &WatchList::changed, this, &WatchBar::makeChips);
    connect(&session, &Session::serverChanged, this, &WatchBar::refresh);
    restore();
}

void WatchBar::restore()
{
    for (const auto& label : m_settings.value("watched").toStringList()) {
        if (const auto saved = connections::store::find(label))
            m_session.keepWatching(*saved);
    }
    makeChips();
}

void WatchBar::fillMenu()
{
    m_menu->clear();
    const auto read = connections::store::all();
    auto all = read.value_or(QList<connections::Connection>());
    // One that has been removed since can still be let go.
    for (const auto& server : m_session.watchList().servers()) {
        if (std::ranges::count(all, server.connection.label, &connections::Connection::label) == 0)
            all << server.connection;
    }
    if (theme::isPresenting())
        all.clear();
    for (const auto& saved : std::as_const(all)) {
        auto* action = m_menu->addAction(withoutMnemonic(saved.label), this,
                                         [this, saved](bool isWatched) { setWatched(saved, isWatched); });
        action->setCheckable(true);
        action->setChecked(m_session.watchList().find(saved.label) != nullptr);
    }
    if (all.isEmpty())
        m_menu->addAction(read ? tr("Save a connection first") : withoutMnemonic(read.error().message))
            ->setEnabled(false);
}

void WatchBar::setWatched(const connections::Connection& saved, bool isWatched)
{
    if (isWatched)
        m_session.keepWatching(saved);
    else
        m_session.watchList().remove(saved.label);
    QStringList labels;
    for (const auto& server : m_session.watchList().servers())
        labels << server.connection.label;
    m_settings.setValue("watched", labels);
}

void WatchBar::setWanted(bool isWanted)
{
    m_isWanted = isWanted;
    refresh();
}

void WatchBar::makeChips()
{
    qDeleteAll(std::exchange(m_chips, {}));
    for (const auto& server : m_session.watchList().servers()) {
        auto* chip = m_chips.emplace_back(makeTextButton("chip"));
        chip->setObjectName("watched." + server.connection.label);
        chip->setMinimumWidth(6 * theme::gap);
        static_cast<QHBoxLayout*>(layout())->insertWidget(static_cast<int>(m_chips.size()), chip);
        connect(chip, &QToolButton::clicked, this,
                [this, &server] { Q_EMIT chosen(connections::Connection(server.connection)); });
    }
    if (m_chips.isEmpty())
        m_timer.stop();
    else
        m_timer.start(1s);
    refresh();
}

void WatchBar::refresh()
{
    setVisible(m_isWanted && !m_chips.isEmpty() && !theme::isPresenting());
    for (qsizetype place = 0; const auto& server : m_session.watchList().servers()) {
        auto* chip = m_chips.at(place++);
        auto [mark, sentence] = stateOf(server);
        mark.word = tr("%1 · %2").arg(
            fontMetrics().elidedText(server.connection.label, Qt::ElideMiddle, 20 * theme::gap), mark.word);
        showMark(chip, mark);
        chip->setToolTip(plainToolTip((server.connection.server.label() + u'\n' + sentence).trimmed()));
    }
    Q_EMIT refreshed();
}

} // namespace lockscope::ui
