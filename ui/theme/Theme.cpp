#include "ui/theme/Theme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QFontMetrics>
#include <QPalette>
#include <QStyle>

namespace lockscope::ui::theme {

class Scaling : public QObject {
    Q_OBJECT

public:
    double factor = 1;
    /// The application's own font, kept while it is enlarged.
    QFont usualFont;

Q_SIGNALS:
    void changed();
};

namespace {

Scaling& scaling()
{
    static Scaling instance;
    return instance;
}

struct Shades {
    QRgb light;
    QRgb dark;
};

QColor mix(const QColor& from, const QColor& to, float share)
{
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), share), std::lerp(from.greenF(), to.greenF(), share),
                            std::lerp(from.blueF(), to.blueF(), share));
}

QColor ofRole(QPalette::ColorRole role)
{
    return QGuiApplication::palette().color(QPalette::Active, role);
}

QColor shadeFor(Shades shades)
{
    return surface().lightness() < 128 ? shades.dark : shades.light;
}

QPalette paletteOf(Scheme scheme)
{
    // A palette with nothing set resolves to the platform's.
    if (scheme == Scheme::System)
        return {};

    const auto pick = [scheme](Shades shades) { return QColor(scheme == Scheme::Dark ? shades.dark : shades.light); };
    const auto window = pick({0xf3f5f8, 0x13161c});
    const auto base = pick({0xffffff, 0x1b1f27});
    const auto text = pick({0x1b2230, 0xe4e8ef});

    QPalette palette(base, window);
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::Highlight, pick({0x3461e0, 0x7da2ff}));
    palette.setColor(QPalette::HighlightedText, pick({0xffffff, 0x10141c}));
    palette.setColor(QPalette::PlaceholderText, mix(text, base, 0.38F));
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, mix(text, base, 0.55F));
    }
    return palette;
}

QString styleSheet()
{
    const auto text = color(Tone::Text);
    const auto window = ofRole(QPalette::Window);
    const std::initializer_list<std::pair<const char*, QColor>> colors = {
        {"window", window},
        {"surface", surface()},
        {"hover", mix(window, text, 0.06F)},
        {"line", line()},
        {"outline", mix(surface(), text, 0.22F)},
        {"disabled", mix(surface(), text, 0.42F)},
        {"text", text},
        {"muted", color(Tone::Muted)},
        {"accent", color(Tone::Accent)},
        {"accent-hover", mix(color(Tone::Accent), text, 0.2F)},
        {"accent-wash", wash(Tone::Accent)},
        {"on-accent", color(Tone::OnAccent)},
        {"good", color(Tone::Good)},
        {"good-wash", wash(Tone::Good)},
        {"warning", color(Tone::Warning)},
        {"warning-wash", wash(Tone::Warning)},
        {"danger", color(Tone::Danger)},
        {"danger-wash", wash(Tone::Danger)},
    };

    QFile file(":/theme/controls.qss");
    file.open(QIODevice::ReadOnly);
    auto sheet = QString::fromUtf8(file.readAll());
    for (const auto& [name, value] : colors)
        sheet.replace(QStringLiteral("var(%1)").arg(QLatin1StringView(name)), value.name());
    return sheet.replace("var(icon-size)", QStringLiteral("%1px").arg(scaled(iconSize)));
}

} // namespace

void apply(Scheme scheme)
{
    const bool isFirst = qApp->styleSheet().isEmpty();
    if (isFirst && QApplication::style()->name() != "fusion")
        QApplication::setStyle("Fusion");
    QApplication::setPalette(paletteOf(scheme));
    // A platform with no palette of its own leaves the style's grey.
    if (scheme == Scheme::System
        && ofRole(QPalette::Window) == QApplication::style()->standardPalette().window().color())
        QApplication::setPalette(paletteOf(surface().lightness() < 128 ? Scheme::Dark : Scheme::Light));
    qApp->setStyleSheet(styleSheet());
    // That has given each widget the font that it was first polished with, which may be of another scale.
    if (!isFirst)
        Q_EMIT scaling().changed();
}

QColor color(Tone tone)
{
    switch (tone) {
    case Tone::Text:
        return ofRole(QPalette::Text);
    case Tone::Muted:
        return mix(ofRole(QPalette::Text), surface(), 0.32F);
    case Tone::Accent:
        return shadeFor({0x2f5bd7, 0x7da2ff});
    case Tone::OnAccent:
        return shadeFor({0xffffff, 0x10141c});
    case Tone::Good:
        return shadeFor({0x12774a, 0x4fcb8d});
    case Tone::Warning:
        return shadeFor({0x9a5b00, 0xf0b34e});
    case Tone::Danger:
        return shadeFor({0xc22f35, 0xff8585});
    }
    Q_UNREACHABLE();
}

QColor wash(Tone tone)
{
    return tint(color(tone), 0.12F);
}

QColor tint(const QColor& color, float share)
{
    return mix(surface(), color, share);
}

QColor surface()
{
    return ofRole(QPalette::Base);
}

QColor line()
{
    return mix(surface(), ofRole(QPalette::Text), 0.11F);
}

QColor seriesColor(int index)
{
    constexpr std::array<Shades, 8> series{{{0x2f5bd7, 0x7da2ff},
                                            {0xd06a00, 0xf5a94e},
                                            {0x9b45c4, 0xcf94f0},
                                            {0x0b8a8f, 0x45cfd0},
                                            {0x5a8a12, 0xa5d457},
                                            {0x9a8400, 0xe3d565},
                                            {0x85562e, 0xc4a183},
                                            {0x55627a, 0xa9b4c8}}};
    return shadeFor(series.at(static_cast<size_t>(index) % series.size()));
}

QFont font(TextStyle style)
{
    const auto body = QApplication::font();
    const auto derive = [&body](QFont derived, double scale, QFont::Weight weight) {
        derived.setPointSizeF(body.pointSizeF() * scale);
        derived.setWeight(weight);
        return derived;
    };
    static const auto fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);

    switch (style) {
    case TextStyle::Body:
        return body;
    case TextStyle::Strong:
        return derive(body, 1, QFont::Bold);
    case TextStyle::Caption:
        return derive(body, 0.92, QFont::Normal);
    case TextStyle::Heading:
        return derive(body, 1.3, QFont::Bold);
    case TextStyle::Figure:
        return derive(body, 1.75, QFont::Bold);
    case TextStyle::Code:
        return derive(fixed, 0.97, QFont::Normal);
    case TextStyle::CodeHeading:
        return derive(fixed, 1.2, QFont::Bold);
    }
    Q_UNREACHABLE();
}

void setScale(double scale)
{
    if (scale == scaling().factor)
        return;
    if (!isPresenting())
        scaling().usualFont = QApplication::font();
    scaling().factor = scale;
    auto body = scaling().usualFont;
    body.setPointSizeF(body.pointSizeF() * scale);
    QApplication::setFont(body);
    qApp->setStyleSheet(styleSheet());
    Q_EMIT scaling().changed();
}

double scale()
{
    return scaling().factor;
}

bool isPresenting()
{
    return scale() > 1;
}

int scaled(int pixels)
{
    return qRound(pixels * scale());
}

void keepScaled(const QObject* context, const std::function<void()>& adapt)
{
    adapt();
    QObject::connect(&scaling(), &Scaling::changed, context, adapt);
}

int widthOfDigits(double count)
{
    return qRound(count * QFontMetrics(font(TextStyle::Body)).horizontalAdvance(u'0'));
}

int lineHeight()
{
    return QFontMetrics(font(TextStyle::Body)).height();
}

} // namespace lockscope::ui::theme

#include "Theme.moc"
