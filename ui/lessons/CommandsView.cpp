#include "ui/lessons/CommandsView.h"

#include "ui/lessons/Slide.h"

#include <QPainter>

namespace lockscope::ui {

namespace {

constexpr int commandsShown = 3;

/// A client that polls takes one row, which counts its tries.
struct CommandRow {
    const lessons::RecordedCommand* command;
    int times = 1;

    [[nodiscard]] QString outcome() const
    {
        const auto reply = command->reply.isEmpty() ? QString() : QStringLiteral(" → ") + command->reply;
        return times > 1 ? QStringLiteral("%1  ×%2").arg(reply).arg(times) : reply;
    }
};

QList<CommandRow> commandRowsAt(const lessons::Recording& recording, Duration time)
{
    QList<CommandRow> rows;
    for (const auto& command : recording.commands) {
        if (command.at > time)
            break;
        const auto same = std::ranges::find_if(rows, [&command](const CommandRow& row) {
            return row.command->client == command.client && row.command->text == command.text
                && row.command->reply == command.reply;
        });
        if (command.isRepeat && same != rows.end())
            ++same->times;
        else
            rows << CommandRow{&command};
        if (rows.size() > commandsShown)
            rows.removeFirst();
    }
    return rows;
}

QString emptyText(const lessons::Recording& recording)
{
    return recording.commands.isEmpty() ? CommandsView::tr("This recipe sends nothing to Redis.")
                                        : CommandsView::tr("Commands appear here as they are sent to Redis.");
}

} // namespace

CommandsView::CommandsView(const Replay& replay)
    : ReplayView(replay, tr("Redis commands"), Motion::Stepwise)
{
}

QString CommandsView::describe(const lessons::Recording& recording, Duration time) const
{
    QStringList lines;
    for (const auto& row : commandRowsAt(recording, time))
        lines << QStringLiteral("%1: %2%3")
                     .arg(recording.clients[row.command->client].name, row.command->text, row.outcome());
    return lines.isEmpty() ? emptyText(recording) : lines.join(u'\n');
}

void CommandsView::paint(QPainter& painter, const QRectF& area) const
{
    const auto* recording = replay().recording();
    if (!recording)
        return;
    const auto rows = commandRowsAt(*recording, replay().time());
    if (rows.isEmpty()) {
        slide::write(painter, area, emptyText(*recording), theme::color(Tone::Muted), Qt::AlignCenter);
        return;
    }

    QRectF line(area.topLeft(), QSizeF(area.width(), area.height() / commandsShown));
    const double size = line.height() * 0.95;
    for (const auto& row : rows) {
        const auto& command = *row.command;
        const bool isNewest = &row == &rows.last();
        slide::paintClient(painter, {line.left(), line.center().y() - size / 2, size, size}, command.client,
                           recording->clients[command.client].name);

        auto place = line.adjusted(size * 1.35, 0, 0, 0);
        auto code = slide::monospaced(font(), 0.95);
        code.setBold(isNewest);
        painter.setFont(code);
        // Elided rather than shrunk, so that an audience can read it.
        const QFontMetricsF metrics(code);
        const auto text =
            metrics.elidedText(command.text, Qt::ElideRight, place.width() - metrics.horizontalAdvance(row.outcome()));
        slide::write(painter, place, text, theme::color(isNewest ? Tone::Text : Tone::Muted));
        place.translate(metrics.horizontalAdvance(text), 0);
        slide::write(painter, place, row.outcome(), theme::seriesColor(command.client));
        line.translate(0, line.height());
    }
}

} // namespace lockscope::ui
