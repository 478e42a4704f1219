#include "lockscope/base/text/Units.h"
#include "lockscope/connections/config/Readers.h"

#include <QRegularExpression>

namespace lockscope::connections::config {

namespace {

/// Java's `PT1.5S`, Spring's `3s`, or a number of milliseconds. Empty if there is none.
QString durationAt(Values& values, const QString& key)
{
    static const QRegularExpression iso(R"(\APT(?:([0-9]{1,6})M)?(?:([0-9.]{1,12})S)?\z)",
                                        QRegularExpression::CaseInsensitiveOption);
    const auto text = values.text(key);
    if (text.isEmpty())
        return {};
    if (const auto match = iso.match(text); match.hasMatch())
        return spellDuration(fromSeconds(60 * match.captured(1).toDouble() + match.captured(2).toDouble()));
    const auto duration = parseDuration(text.back().isDigit() ? text + "ms" : text);
    if (!duration)
        values.refuse(key, Tr::tr("It must be a duration, such as 3000 or PT3S."));
    return duration.map(spellDuration).value_or(QString());
}

void addSetting(Imported& imported, const QString& key, const QString& value)
{
    if (!value.isEmpty())
        imported.clientSettings << key + u'=' + value;
}

void readRetryDelay(const Settings& settings, Values& values, const QString& block, Imported& imported)
{
    const QString key = block + "retryDelay";
    const auto strategy = javaClassAt(settings, key);
    auto first = durationAt(values, block + "retryInterval");
    auto longest = first;
    QString jitter = first.isEmpty() ? "" : "none";
    if (strategy.contains("ConstantDelay")) {
        first = longest = durationAt(values, key + ".delay");
        jitter = "none";
    } else if (strategy.contains("EqualJitterDelay") || strategy.contains("FullJitterDelay")) {
        first = durationAt(values, key + ".baseDelay");
        longest = durationAt(values, key + ".maxDelay");
        jitter = strategy.contains("Full") ? "full" : "equal";
    } else if (settings.hasSection(key)) {
        values.refuse(key, Tr::tr("Only ConstantDelay, EqualJitterDelay and FullJitterDelay can be imitated."));
    }
    addSetting(imported, "redisson.retry_delay", first);
    addSetting(imported, "redisson.retry_delay_max", longest);
    addSetting(imported, "redisson.retry_jitter", jitter);
}

} // namespace

void readRedissonClient(const Settings& settings, Values values, const QString& prefix, const QString& block,
                        Imported& imported)
{
    constexpr int most = 1'000'000;
    const QString inBlock = prefix + block + u'.';
    const auto addCount = [&](const char* key, std::optional<qint64> count) {
        addSetting(imported, key, count ? QString::number(std::min<qint64>(*count, INT_MAX)) : QString());
    };
    addSetting(imported, "redisson.timeout", durationAt(values, inBlock + "timeout"));
    addCount("redisson.retry_attempts", values.number(inBlock + "retryAttempts", 0, most));
    readRetryDelay(settings, values, inBlock, imported);
    addCount("redisson.connections",
             values.number(inBlock + (block.startsWith("single") ? "connectionPoolSize" : "masterConnectionPoolSize"),
                           1, most));
    const auto connections = values.number(inBlock + "subscriptionConnectionPoolSize", 1, most);
    const auto each = values.number(inBlock + "subscriptionsPerConnection", 1, most);
    if (connections || each)
        addCount("redisson.subscriptions", qint64{connections.value_or(50)} * each.value_or(5));
    addSetting(imported, "redisson.subscription_timeout", durationAt(values, inBlock + "subscriptionTimeout"));
    addSetting(imported, "watchdog", durationAt(values, prefix + "lockWatchdogTimeout"));
    imported.clientSettingsError = values.error();
}

void readSpringClient(Values values, const QString& prefix, Imported& imported)
{
    addSetting(imported, "redisson.timeout", durationAt(values, prefix + "timeout"));
    imported.clientSettingsError = values.error();
}

} // namespace lockscope::connections::config
