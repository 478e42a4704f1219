#include "lockscope/connections/config/Settings.h"

#include <QRegularExpression>
#include <QSet>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <sstream>

namespace lockscope::connections::config {

namespace {

/// Turns nodes into dotted keys. Aliases can make a small file endless, so all work is paid for from one budget.
class Flattener {
public:
    /// Nothing once the budget or the depth is exceeded.
    std::optional<Settings> flatten(const YAML::Node& document)
    {
        m_settings = {};
        visit(document, {}, document.Mark().line, 0);
        return m_budget >= 0 ? std::optional(m_settings) : std::nullopt;
    }

private:
    bool pay(qsizetype characters, int depth)
    {
        constexpr int deepest = 64;
        constexpr int perNode = 64;
        m_budget = depth > deepest ? -1 : m_budget - perNode - characters;
        return m_budget >= 0;
    }

    QString textOf(const YAML::Node& node)
    {
        return pay(std::ssize(node.Scalar()), 0) ? QString::fromStdString(node.Scalar()) : QString();
    }

    void visit(const YAML::Node& node, const QString& key, int line, int depth)
    {
        if (!pay(key.size(), depth))
            return;
        // An untagged node has "?" or "!".
        const auto tag = node.Tag().size() > 1 && pay(std::ssize(node.Tag()), depth)
                           ? QString::fromStdString(node.Tag())
                           : QString();
        if (node.IsMap()) {
            if (!tag.isEmpty())
                m_settings.set({.key = key, .line = line + 1, .tag = tag});
            QSet<QString> taken;
            visitMap(node, key.isEmpty() ? key : key + '.', taken, depth);
            return;
        }
        Setting setting{.key = key, .value = textOf(node), .line = line + 1, .tag = tag};
        if (node.IsSequence()) {
            QStringList items;
            for (auto item = node.begin(); item != node.end() && m_budget >= 0; ++item)
                items << textOf(*item);
            setting.value = items.join(',');
        } else if (tag.startsWith('!')) {
            setting.flaw = Tr::tr("A value that starts with “!” needs quotes.");
        }
        if (const auto* earlier = m_settings.find(key); earlier && earlier->value != setting.value)
            setting.flaw = Tr::tr("It has another value on line %1.").arg(earlier->line);
        if (key.endsWith("[0]")) {
            setting.key.chop(3);
            setting.flaw = Tr::tr("Write it as a YAML list, with no numbers in brackets.");
        }
        m_settings.set(setting);
    }

    /// What a map says itself goes before what it merges in with `<<`.
    void visitMap(const YAML::Node& map, const QString& prefix, QSet<QString>& taken, int depth)
    {
        std::vector<YAML::Node> merged;
        QSet<QString> own;
        for (auto entry = map.begin(); entry != map.end() && pay(0, depth); ++entry) {
            const auto name = textOf(entry->first);
            if (name == "<<")
                merged.push_back(entry->second);
            else if (!taken.contains(name))
                visit(entry->second, prefix + name, entry->first.Mark().line, depth + 1);
            own << name;
        }
        taken += own;
        for (const auto& source : merged)
            merge(source, prefix, taken, depth + 1);
    }

    void merge(const YAML::Node& source, const QString& prefix, QSet<QString>& taken, int depth)
    {
        if (source.IsMap()) {
            visitMap(source, prefix, taken, depth);
            return;
        }
        for (auto item = source.begin(); item != source.end() && pay(0, depth); ++item)
            merge(*item, prefix, taken, depth + 1);
    }

    Settings m_settings;
    qsizetype m_budget = qsizetype{16} << 20;
};

struct IgnoredEvents : YAML::EventHandler {
    using Mark = const YAML::Mark&;
    using Text = const std::string&;
    using Style = YAML::EmitterStyle::value;

    // NOLINTBEGIN(readability-named-parameter): none is used
    void OnDocumentStart(Mark) override {}
    void OnDocumentEnd() override {}
    void OnNull(Mark, YAML::anchor_t) override {}
    void OnAlias(Mark, YAML::anchor_t) override {}
    void OnScalar(Mark, Text, YAML::anchor_t, Text) override {}
    void OnSequenceStart(Mark, Text, YAML::anchor_t, Style) override {}
    void OnSequenceEnd() override {}
    void OnMapStart(Mark, Text, YAML::anchor_t, Style) override {}
    void OnMapEnd() override {}
    // NOLINTEND(readability-named-parameter)
};

/// After a stray comma, yaml-cpp finds empty documents until the memory is full.
bool hasFewDocuments(const std::string& text)
{
    std::istringstream input(text);
    YAML::Parser parser(input);
    IgnoredEvents handler;
    for (int count = 0; count <= mostDocuments; ++count) {
        if (!parser.HandleNextDocument(handler))
            return true;
    }
    return false;
}

} // namespace

Result<QList<Settings>> parseYaml(QString text)
{
    // Maven fills in @project.version@ as it builds. Until then it is not YAML.
    static const QRegularExpression mavenToken(R"(^( *(?:- |[\w.-]+: +))(@[\w.-]+@[^\s']*))",
                                               QRegularExpression::MultilineOption);
    const auto source = text.replace(mavenToken, R"(\1'\2')").toStdString();
    try {
        if (!hasFewDocuments(source))
            return fail(ErrorCode::InvalidInput, Tr::tr("It is not valid YAML, or has too many documents."));
        Flattener flattener;
        QList<Settings> documents;
        for (const auto& node : YAML::LoadAll(source)) {
            const auto document = flattener.flatten(node);
            if (!document)
                return fail(ErrorCode::InvalidInput, Tr::tr("It is nested too deeply, or its aliases expand too far."));
            documents << *document;
        }
        return documents;
    } catch (const YAML::Exception& error) {
        // Its own message may quote a part of a password.
        return badLine(error.mark.line + 1,
                       Tr::tr("This is not valid YAML. Check the quotes, and that it is indented with spaces."));
    }
}

} // namespace lockscope::connections::config
