#include "ui/theme/Icons.h"

#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace lockscope::ui::theme {

namespace {

class TintedIcon : public QIconEngine {
public:
    TintedIcon(QString name, Tone off, Tone on)
        : m_name(std::move(name))
        , m_off(off)
        , m_on(on)
    {
    }

    [[nodiscard]] QIconEngine* clone() const override { return new TintedIcon(m_name, m_off, m_on); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        auto tint = color(state == QIcon::On ? m_on : m_off);
        if (mode == QIcon::Disabled) {
            tint = color(Tone::Muted);
            tint.setAlphaF(0.5F);
        }

        const auto key =
            QStringLiteral("%1 %2 %3x%4").arg(m_name).arg(tint.rgba()).arg(size.width()).arg(size.height());
        QPixmap drawn;
        if (!QPixmapCache::find(key, &drawn)) {
            drawn = render(size, tint);
            QPixmapCache::insert(key, drawn);
        }
        return drawn;
    }

private:
    [[nodiscard]] QPixmap render(const QSize& size, const QColor& tint) const
    {
        QPixmap drawn(size);
        drawn.fill(Qt::transparent);
        QPainter painter(&drawn);
        QSvgRenderer(QStringLiteral(":/icons/%1.svg").arg(m_name))
            .render(&painter, QRectF(0, 0, size.height(), size.height()));
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(drawn.rect(), tint);
        return drawn;
    }

    QString m_name;
    Tone m_off;
    Tone m_on;
};

} // namespace

QIcon icon(const QString& name, Tone tone, std::optional<Tone> whenOn)
{
    return QIcon(new TintedIcon(name, tone, whenOn.value_or(tone)));
}

QIcon applicationIcon()
{
    return QIcon(":/icons/lockscope.svg");
}

} // namespace lockscope::ui::theme
