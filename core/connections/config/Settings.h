#pragma once

#include "lockscope/base/Result.h"

#include <QMap>
#include <QStringList>

namespace lockscope::connections::config {

struct Setting {
    /// As written, for messages.
    QString key;
    /// A list's items are joined with commas, which Spring takes to mean the same.
    QString value;
    int line = 0;
    /// Why the value must not be used. That matters only if it is asked for.
    QString flaw;
    /// Its YAML tag, with which Redisson names a Java class.
    QString tag;
    /// Empty for the file that the user named.
    QString file;
    /// The environment variable that it is from, if any.
    QString variable;
    /// It has no placeholders, whatever it looks like.
    bool isLiteral = false;

    [[nodiscard]] tl::unexpected<Error> refuse(const QString& cause) const;
};

/// A document as dotted keys, or several laid over each other. Letter case, dashes and underscores in a key do not
/// count, as in Spring.
class Settings {
public:
    /// Here `a.b-c` is found as `A_B_C` or `A_BC`, and the items of a list may end in `_0`, `_1`…
    [[nodiscard]] static Settings ofVariables(const QList<Setting>& variables);

    void set(const Setting& setting);
    /// The other's settings win.
    void overlay(const Settings& other) { m_layers += other.m_layers; }
    void setFile(const QString& name);

    [[nodiscard]] const Setting* find(const QString& key) const;
    /// Whether there is this key, or any below it.
    [[nodiscard]] bool hasSection(const QString& key) const;
    /// The settings of files below this key, by the rest of their keys as written.
    [[nodiscard]] QMap<QString, Setting> entriesOf(const QString& key) const;
    /// The weakest first.
    [[nodiscard]] QList<Setting> all() const;

private:
    struct Layer {
        QMap<QString, Setting> settings;
        bool isVariables = false;
    };

    QList<Layer> m_layers;
};

/// The variables of this process.
[[nodiscard]] Settings environmentSettings();

[[nodiscard]] tl::unexpected<Error> badLine(int line, const QString& cause);

/// The documents of a text, each within bounds however its aliases expand.
[[nodiscard]] Result<QList<Settings>> parseYaml(QString text);
[[nodiscard]] Result<QList<Settings>> parseProperties(const QString& text);
[[nodiscard]] Result<QList<Settings>> parseDotenv(const QString& text);

inline constexpr int mostDocuments = 200;

} // namespace lockscope::connections::config
