#include "ui/lessons/RecipeView.h"

#include "ui/lessons/Slide.h"
#include "ui/plots/PainterCanvas.h"

#include <QEasingCurve>
#include <QPainter>
#include <QRegularExpression>

namespace lockscope::ui {

namespace {

/// A disc starts to move this long before its client reaches a line, so that it is there when the replay stops.
constexpr Duration moveTime = 160ms;
constexpr Duration lingerTime = 500ms;

QColor colorOfToken(JavaToken::Kind kind)
{
    switch (kind) {
    case JavaToken::Kind::Plain:
        return theme::color(Tone::Text);
    case JavaToken::Kind::Keyword:
        return theme::seriesColor(2);
    case JavaToken::Kind::Literal:
        return theme::color(Tone::Good);
    case JavaToken::Kind::Call:
        return theme::color(Tone::Accent);
    case JavaToken::Kind::Comment:
        return theme::color(Tone::Muted);
    }
    Q_UNREACHABLE();
}

/// The line of a client's disc, which is fractional while the disc moves.
std::optional<double> lineOfDisc(const lessons::RecordedClient& client, Duration time, bool isMoving)
{
    const auto next = std::ranges::upper_bound(client.positions, time, {}, &lessons::RecordedClient::Position::at);
    auto line = client.lineAt(time);
    // A caption about an unlock comes just as its client leaves the recipe.
    if (!line && next - client.positions.begin() >= 2 && time - (next - 1)->at < lingerTime)
        line = (next - 2)->line;
    if (!line || !isMoving || next == client.positions.end() || !next->line)
        return line;
    const double progress = 1 - toSeconds(next->at - time) / toSeconds(moveTime);
    return std::lerp<double>(*line, *next->line, QEasingCurve(QEasingCurve::InOutQuad).valueForProgress(progress));
}

} // namespace

QList<JavaToken> javaTokensOf(const QString& line)
{
    // The groups are numbered as JavaToken::Kind is.
    static const QRegularExpression coloured(QStringLiteral(
        R"re(\b(boolean|break|catch|class|continue|do|else|final|finally|for|if|int|long|new|return|static)re"
        R"re(|synchronized|this|throw|throws|try|var|void|while)\b)re"
        R"re(|("(?:[^"\\]|\\.)*"|\b(?:\d[\d_]*L?|true|false|null)\b))re"
        R"re(|(\b[a-z]\w*(?=\()))re"
        R"re(|(//.*|/\*.*?\*/))re"));

    QList<JavaToken> tokens;
    qsizetype done = 0;
    const auto take = [&](JavaToken::Kind kind, qsizetype end) {
        if (end > done)
            tokens << JavaToken{kind, line.mid(done, end - done)};
        done = end;
    };
    for (const auto& match : coloured.globalMatch(line)) {
        take(JavaToken::Kind::Plain, match.capturedStart());
        take(static_cast<JavaToken::Kind>(match.lastCapturedIndex()), match.capturedEnd());
    }
    take(JavaToken::Kind::Plain, line.size());
    return tokens;
}

RecipeView::RecipeView(const Replay& replay)
    : ReplayView(replay, tr("Recipe"), Motion::Continuous)
{
}

void RecipeView::setVariant(const lessons::Variant& variant)
{
    m_title = variant.title;
    m_lines.clear();
    m_widestLine.clear();
    // Even in a monospaced font, a Chinese comment is wider than its length says.
    const QFontMetrics metrics(slide::monospaced(font()));
    for (const auto& line : variant.recipe.lines) {
        m_lines << javaTokensOf(line);
        if (metrics.horizontalAdvance(line) > metrics.horizontalAdvance(m_widestLine))
            m_widestLine = line;
    }
    setAccessibleName(tr("Recipe: %1").arg(m_title));
    update();
}

QString RecipeView::describe(const lessons::Recording& recording, Duration time) const
{
    QStringList places;
    for (const auto& client : recording.clients) {
        if (const auto line = client.lineAt(time))
            places << tr("%1 is at: %2").arg(client.name, recording.recipe.lines.value(*line).trimmed());
    }
    return (places + recording.recipe.lines).join(u'\n');
}

void RecipeView::paint(QPainter& painter, const QRectF& area) const
{
    const double em = slide::em(font());
    const QRectF header(area.topLeft(), QSizeF(area.width() * 0.68, 1.9 * em));
    painter.setFont(slide::scaled(font(), 1.05, QFont::Bold));
    slide::write(painter, header, m_title, theme::color(Tone::Text));
    if (m_lines.isEmpty())
        return;

    const auto body = area.adjusted(-0.35 * em, header.height() + 0.3 * em, 0.3 * em, 0);
    const double gutter = 2.7 * em;
    const double lineHeight = std::min(1.7 * em, body.height() / static_cast<double>(m_lines.size()));
    QRectF line(body.topLeft(), QSizeF(body.width(), lineHeight));
    paintClients(painter, line, gutter);

    painter.setFont(slide::fitted(slide::monospaced(font(), std::min(1.1, lineHeight / em / 1.2)), m_widestLine,
                                  {body.width() - gutter - 0.2 * em, lineHeight}));
    const QFontMetricsF metrics(painter.font());
    for (const auto& tokens : m_lines) {
        QPointF pen(line.left() + gutter, line.center().y() + (metrics.ascent() - metrics.descent()) / 2);
        for (const auto& token : tokens) {
            painter.setPen(colorOfToken(token.kind));
            painter.drawText(pen, token.text);
            pen.rx() += metrics.horizontalAdvance(token.text);
        }
        line.translate(0, lineHeight);
    }
}

void RecipeView::paintClients(QPainter& painter, const QRectF& firstLine, double gutter) const
{
    const auto* recording = replay().recording();
    if (!recording)
        return;

    QMap<int, QList<std::pair<int, double>>> clientsByLine;
    for (int client = 0; client < recording->clients.size(); ++client) {
        if (const auto place = lineOfDisc(recording->clients[client], replay().time(), replay().isPlaying()))
            clientsByLine[qRound(*place)].emplace_back(client, *place);
    }

    const auto lineAt = [&firstLine](double place) { return firstLine.translated(0, place * firstLine.height()); };
    const double size = std::min(firstLine.height(), gutter * 0.48);
    for (const auto& clients : std::as_const(clientsByLine)) {
        // Two colours on top of each other would make a third.
        const auto color = clients.size() > 1 ? theme::color(Tone::Muted) : theme::seriesColor(clients.first().first);
        slide::fillRounded(painter, lineAt(clients.first().second), firstLine.height() / 4, faded(color, 0.18F));

        const double stride = (gutter * 0.94 - size) / std::max(1.0, static_cast<double>(clients.size() - 1));
        double left = firstLine.left();
        for (const auto& [client, place] : clients) {
            const QRectF disc(left, lineAt(place).center().y() - size / 2, size, size);
            slide::paintClient(painter, disc, client, recording->clients[client].name);
            left += stride;
        }
    }
}

} // namespace lockscope::ui
