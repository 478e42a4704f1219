#include "ui/locks/details/ParticipantTable.h"

#include "lockscope/base/text/Units.h"
#include "ui/locks/text/Wording.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/RowsModel.h"
#include "ui/widgets/TableView.h"

#include <QDateTime>

#include <ranges>

namespace lockscope::ui {

namespace {

Cell leaseCell(const inspect::Holder& holder)
{
    if (holder.hasLapsed())
        return {.text = ParticipantTable::tr("lapsed"), .tone = Tone::Danger};
    return {.text = holder.lease ? formatDuration(inspect::toDuration(*holder.lease)) : unknownValue};
}

Cell deadlineCell(const inspect::QueuePlace& place)
{
    if (!place.timeLeft || !place.deadlineMs)
        return {.text = unknownValue, .tone = Tone::Muted};
    const auto left = inspect::toDuration(*place.timeLeft);
    return {.text = left > 0s ? ParticipantTable::tr("in %1").arg(briefDuration(left)) : ParticipantTable::tr("passed"),
            .exact = timeCell(*place.deadlineMs, {}).exact};
}

Cell listeningCell(std::optional<bool> listens)
{
    if (!listens)
        return {.text = unknownValue, .tone = Tone::Muted};
    return *listens ? Cell{.text = ParticipantTable::tr("yes")}
                    : Cell{.text = ParticipantTable::tr("no"), .tone = Tone::Danger};
}

QString countedTitle(const QString& title, qsizetype count)
{
    if (count > mostParticipants)
        return ParticipantTable::tr("%1: the first %2 of %3")
            .arg(title, formatCount(mostParticipants), formatCount(count));
    return ParticipantTable::tr("%1: %2").arg(title, formatCount(count));
}

} // namespace

ParticipantTable::ParticipantTable(const char* name, const QList<Heading>& headings)
    : m_title(makeLabel({}, TextStyle::Strong))
    , m_heading(makeLayout<QHBoxLayout>())
    , m_model(new RecordModel<Participant>(
          {headings, [](const Participant& participant, int column) { return participant.cells[column]; },
           [](const Participant& a, const Participant& b) { return a.key == b.key; }},
          this))
    , m_table(named(name, new TableView(*m_model)))
{
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    m_table->makeCompact();
    m_heading->addWidget(m_title, 1);
    auto* column = makeLayout<QVBoxLayout>(this, 0, 0);
    column->addLayout(m_heading);
    column->addWidget(m_table);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ParticipantTable::choiceChanged,
            Qt::QueuedConnection);
}

ParticipantTable* ParticipantTable::forHolders()
{
    using enum Heading::Look;
    return new ParticipantTable("holderTable", {{tr("Holder"), 0, Code},
                                                {tr("Holds"), 9},
                                                {tr("Own lease"), 10, Figure, 0,
                                                 tr("A holder whose own lease has lapsed is probably dead. The others' "
                                                    "renewals keep it in the lock.")}});
}

ParticipantTable* ParticipantTable::forQueue()
{
    using enum Heading::Look;
    return new ParticipantTable(
        "queueTable",
        {{tr("#"), 2, Figure},
         {tr("Waiter"), 0, Code},
         {tr("Deadline"), 11, Figure, 0, tr("When the others stop waiting for it. It set that by its own clock.")},
         {tr("Listens"), 6, Words, 0, tr("Whether it is subscribed to its channel, as a live waiter is.")}});
}

ParticipantTable* ParticipantTable::forTimeline()
{
    using enum Heading::Look;
    return new ParticipantTable("timelineTable", {{tr("Since"), 7}, {tr("Holder"), 0, Code}, {tr("Ended"), 8}});
}

void ParticipantTable::showHolders(const inspect::LockState& lock, const inspect::ClientNames& clientNames)
{
    std::vector<Participant> participants;
    for (const auto& holder : lock.holders | std::views::take(mostParticipants)) {
        const auto holds = holder.mode == inspect::Mode::Exclusive
                             ? formatCount(holder.count)
                             : tr("%1 ×%2").arg(inspect::labelOf(holder.mode), formatCount(holder.count));
        participants.push_back({holder.field, {ownerCell(holder.owner, clientNames), {holds}, leaseCell(holder)}});
    }
    showParticipants(countedTitle(tr("Holders"), lock.holders.size()), participants);
}

void ParticipantTable::showQueue(const inspect::LockState& lock, const inspect::ClientNames& clientNames)
{
    std::vector<Participant> participants;
    for (const auto& owner : lock.leftovers | std::views::take(mostParticipants)) {
        const Cell passed{.text = tr("passed"), .tone = Tone::Muted};
        participants.push_back({owner, {{unknownValue}, ownerCell(owner, clientNames), passed, listeningCell({})}});
    }
    for (qsizetype index = 0; const auto& owner : lock.queue | std::views::take(mostParticipants)) {
        const auto place = lock.places.value(index++);
        participants.push_back(
            {owner,
             {{formatCount(index)}, ownerCell(owner, clientNames), deadlineCell(place), listeningCell(place.listens)}});
    }
    for (const auto& owner : lock.unqueued | std::views::take(mostParticipants)) {
        const Cell missing{.text = tr("not queued"), .tone = Tone::Warning};
        participants.push_back({owner, {{unknownValue}, ownerCell(owner, clientNames), missing, listeningCell(true)}});
    }
    showParticipants(countedTitle(tr("Queue"), lock.queue.size()), participants);
}

void ParticipantTable::showTimeline(const QList<inspect::HoldSpan>& spans, const inspect::ClientNames& clientNames)
{
    std::vector<Participant> participants;
    for (const auto& span : spans | std::views::reverse) {
        const auto ending = span.ending ? Cell{inspect::labelOf(*span.ending), markOf(*span.ending).tone}
                                        : Cell{unknownValue, Tone::Muted};
        participants.push_back({span.owner + QByteArray::number(span.fromMs),
                                {timeCell(span.fromMs, u"HH:mm:ss"), ownerCell(span.owner, clientNames), ending}});
    }
    showParticipants(tr("Holders seen (a sample)"), participants);
}

void ParticipantTable::showParticipants(const QString& title, const std::vector<Participant>& participants)
{
    constexpr int mostRows = 4;
    m_title->setText(title);
    m_table->setAccessibleName(title);
    m_model->setRows(participants);
    // It only grows, or all below it would jump as a busy lock changes hands.
    m_rowsHigh = std::clamp(m_model->rowCount(), m_rowsHigh, mostRows);
    m_table->setFixedHeight(m_table->heightFor(m_rowsHigh));
}

void ParticipantTable::addButton(QWidget* button)
{
    m_heading->addWidget(button);
}

void ParticipantTable::clear()
{
    m_rowsHigh = 1;
    m_model->setRows({});
    hide();
}

QByteArray ParticipantTable::chosenKey() const
{
    const auto rows = m_table->selectionModel()->selectedRows();
    return rows.isEmpty() ? QByteArray() : m_model->rowAt(rows.first().row()).key;
}

} // namespace lockscope::ui
