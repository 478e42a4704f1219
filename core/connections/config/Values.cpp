#include "lockscope/connections/config/Values.h"

#include <QRegularExpression>

namespace lockscope::connections::config {

namespace {

qsizetype closingBrace(const QString& text, qsizetype opening)
{
    int depth = 0;
    for (auto i = opening; i < text.size(); ++i) {
        if (text[i] == u'{')
            ++depth;
        else if (text[i] == u'}' && --depth == 0)
            return i;
    }
    return -1;
}

/// The colon before the default. A name may have placeholders of its own.
qsizetype endOfName(const QString& placeholder)
{
    for (qsizetype i = 0; i < placeholder.size(); ++i) {
        if (placeholder[i] == u':')
            return i;
        if (placeholder[i] == u'{')
            i = std::max(i, closingBrace(placeholder, i));
    }
    return placeholder.size();
}

} // namespace

Values::Values(const Settings& settings, Dialect dialect, const Settings& variables)
    : m_settings(settings)
    , m_dialect(dialect)
    , m_variables(variables)
{
}

Values::Values(const Settings& settings, Dialect dialect)
    : Values(settings, dialect, settings)
{
}

QString Values::text(const QString& key)
{
    const auto value = resolved(key);
    if (!value && !m_error)
        m_error = value.error();
    return value.value_or(QString()).trimmed();
}

QStringList Values::list(const QString& key)
{
    static const QRegularExpression separator(R"([\s,]+)");
    return text(key).split(separator, Qt::SkipEmptyParts);
}

std::optional<int> Values::number(const QString& key, int least, int most)
{
    const auto digits = text(key);
    bool isNumber = false;
    if (const int value = digits.toInt(&isNumber); isNumber && value >= least && value <= most)
        return value;
    if (!digits.isEmpty())
        refuse(key, Tr::tr("It must be a number from %1 to %2.").arg(least).arg(most));
    return std::nullopt;
}

bool Values::flag(const QString& key, bool otherwise)
{
    const auto word = text(key).toLower();
    const bool isTrue = QStringList{"true", "yes", "on", "1"}.contains(word);
    if (!isTrue && !QStringList{"false", "no", "off", "0", ""}.contains(word))
        refuse(key, Tr::tr("It must be true or false."));
    return word.isEmpty() ? otherwise : isTrue;
}

redis::Server Values::addresses(const QString& key)
{
    std::optional<redis::Server> all;
    for (const auto& address : list(key)) {
        const auto one = redis::Server::fromUrl(address.contains("://") ? address : "redis://" + address);
        if (!one)
            refuse(key, one.error().message);
        else if (!all)
            all = *one;
        else if (all->endpoint().isUnixSocket() || one->endpoint().isUnixSocket())
            refuse(key, Tr::tr("A Unix socket must be the only address."));
        else if (all->tls != one->tls)
            refuse(key, Tr::tr("Some of the addresses use TLS, and some do not."));
        else
            all->alternates.push_back({one->host, one->port});
    }
    if (!all)
        refuse(key, Tr::tr("It is missing."));
    return all.value_or(redis::Server());
}

QByteArray Values::password(const QString& key, std::optional<Error>& problem)
{
    static const QRegularExpression mavenToken(R"(\A@\w+[.-][\w.-]+@\z)");
    // Braces in a password may be a part of it, so the names in them are not reported.
    const auto defaulted = m_sources.defaulted;
    auto value = resolved(key);
    m_sources.defaulted = defaulted;
    if (value && mavenToken.match(*value).hasMatch())
        value = m_settings.find(key)->refuse(Tr::tr("The build fills it in."));
    if (value && ((value->startsWith("ENC(") && value->endsWith(')')) || value->startsWith("{cipher}")))
        value = m_settings.find(key)->refuse(Tr::tr("It is encrypted."));
    if (!value)
        problem = value.error();
    return value.value_or(QString()).toUtf8();
}

void Values::refuse(const QString& key, const QString& cause)
{
    if (m_error)
        return;
    const auto* setting = m_settings.find(key);
    m_error =
        setting ? setting->refuse(cause).value() : Error{ErrorCode::InvalidInput, Tr::tr("%1: %2").arg(key, cause)};
}

void Values::addSourcesTo(Sources& sources) const
{
    sources.variables += m_sources.variables;
    sources.variables.removeDuplicates();
    sources.defaulted += m_sources.defaulted;
    sources.defaulted.removeDuplicates();
}

Result<std::optional<Imported>> Values::finish(Imported imported) const
{
    if (m_error)
        return fail(*m_error);
    addSourcesTo(imported.sources);
    return imported;
}

Result<QString> Values::resolved(const QString& key)
{
    const auto* setting = m_settings.find(key);
    if (!setting)
        return QString();
    if (!setting->flaw.isEmpty())
        return setting->refuse(setting->flaw);
    auto value = valueOf(*setting, 0);
    if (!value) {
        // Braces in the middle of a password may be a part of it.
        const bool mayQuote = !key.endsWith("password", Qt::CaseInsensitive)
                           || (setting->value.startsWith("${") && setting->value.endsWith('}'));
        return setting->refuse(mayQuote ? value.error().message : Tr::tr("It has a placeholder that is not set."));
    }
    if (value->contains(QChar::ReplacementCharacter))
        return setting->refuse(Tr::tr("It is not UTF-8."));
    return value;
}

Result<QString> Values::valueOf(const Setting& setting, int depth)
{
    if (!setting.variable.isEmpty())
        m_sources.variables << setting.variable;
    if (!setting.isLiteral)
        return expand(setting.value, depth);
    m_budget -= setting.value.size();
    return m_budget < 0 ? expand({}, depth) : setting.value;
}

Result<QString> Values::expand(const QString& text, int depth)
{
    constexpr int deepest = 16;
    constexpr int perPlaceholder = 64;
    m_budget -= text.size() + perPlaceholder;
    if (depth > deepest || m_budget < 0)
        return fail(ErrorCode::InvalidInput, Tr::tr("Its placeholders refer to themselves, or expand too far."));

    QString expanded;
    qsizetype done = 0;
    for (auto start = text.indexOf("${"); start >= 0; start = text.indexOf("${", done)) {
        const auto end = closingBrace(text, start + 1);
        if (end < 0)
            break;
        auto value = fillIn(text.sliced(start + 2, end - start - 2), depth + 1);
        if (!value)
            return value;
        expanded += text.sliced(done, start - done) + *value;
        done = end + 1;
    }
    return expanded + text.sliced(done);
}

Result<QString> Values::fillIn(const QString& placeholder, int depth)
{
    static const QRegularExpression plainName(R"(\A[\w.-]{1,100}\z)");
    const auto end = endOfName(placeholder);
    auto name = placeholder.left(end);
    const bool mayQuote = plainName.match(name).hasMatch();
    if (name.contains("${")) {
        auto expanded = expand(name, depth);
        if (!expanded)
            return expanded;
        name = *expanded;
    }
    if (const auto* setting = m_variables.find(name))
        return setting->flaw.isEmpty() ? valueOf(*setting, depth) : setting->refuse(setting->flaw);
    const auto shown = mayQuote ? name : QString("…");
    if (end == placeholder.size() && name == "spring.profiles.active")
        return fail(ErrorCode::InvalidInput, Tr::tr("It needs an active profile. Choose one with --spring-profile."));
    if (end == placeholder.size())
        return fail(ErrorCode::InvalidInput, Tr::tr("${%1} has no default. Set it in the environment.").arg(shown));

    m_sources.defaulted << shown;
    auto fallback = placeholder.sliced(end + 1);
    if (m_dialect == Dialect::Shell && fallback.startsWith('-'))
        fallback.remove(0, 1);
    if (m_dialect == Dialect::Micronaut && fallback.size() > 1 && fallback.startsWith('`') && fallback.endsWith('`'))
        return fallback.sliced(1, fallback.size() - 2);
    const bool isAnotherName = m_dialect == Dialect::Micronaut && fallback.contains(':');
    if (isAnotherName && fallback.contains("://"))
        return fail(ErrorCode::InvalidInput, Tr::tr("Micronaut needs backticks around a default that has a colon."));
    return expand(isAnotherName ? "${" + fallback + '}' : fallback, depth);
}

} // namespace lockscope::connections::config
