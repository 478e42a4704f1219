#include "common/Manual.h"

#include <QMap>

namespace lockscope::app {

namespace {

QString roff(const QString& text)
{
    QString result;
    for (const auto character : text.toUcs4()) {
        if (character == '\\')
            result += "\\e";
        else if (character == '-')
            result += "\\-";
        else if (character == '\'')
            result += "\\(aq";
        else if (character > '~')
            result += QString::asprintf("\\[u%04X]", character);
        else
            result += QChar(character);
    }
    // A line that starts with a full stop is a request.
    return result.startsWith('.') ? "\\&" + result : result;
}

QString bold(const QString& text)
{
    return "\\fB" + roff(text) + "\\fR";
}

QString italic(const QString& text)
{
    return "\\fI" + roff(text) + "\\fR";
}

QString spelling(const Parameter& parameter)
{
    if (!parameter.names.front().startsWith('-'))
        return italic(parameter.names.front()) + (parameter.repeats ? "..." : "");
    const auto names = bold(parameter.names.join(", "));
    return parameter.value.isEmpty() ? names : names + ' ' + italic(parameter.value);
}

QString synopsis(const QString& path, const Syntax& command)
{
    QStringList words{bold(path)};
    if (!command.commands.empty())
        words << '[' + italic("COMMAND") + ']';
    words << '[' + italic("OPTIONS") + ']';
    for (const auto& option : command.options) {
        if (option.isRequired)
            words << spelling(option);
    }
    for (const auto& positional : command.positionals)
        words << (positional.isRequired ? spelling(positional) : '[' + spelling(positional) + ']');
    return words.join(' ');
}

QString entry(const Parameter& parameter)
{
    return ".TP\n" + spelling(parameter) + '\n' + roff(parameter.help) + '\n';
}

/// Lists each shared group of options once, after the commands.
class ManualWriter {
public:
    explicit ManualWriter(const Syntax& program)
    {
        m_text = ".SH OPTIONS\n";
        addParameters(program, true);
        if (!program.commands.empty())
            m_text += ".SH COMMANDS\n";
        addCommands(program.name, program);
        for (const auto& [group, entries] : m_groups.asKeyValueRange())
            m_text += ".SH " + roff(group.toUpper()) + " OPTIONS\n" + entries;
    }

    [[nodiscard]] QString text() const { return m_text; }

private:
    void addCommands(const QString& path, const Syntax& parent)
    {
        for (const auto& command : parent.commands) {
            const QString name = path + ' ' + command.name;
            m_text += ".SS " + roff(name.section(' ', 1)) + '\n' + synopsis(name, command) + "\n.PP\n"
                    + roff(command.summary) + '\n';
            addParameters(command, false);
            addCommands(name, command);
        }
    }

    void addParameters(const Syntax& command, bool withHelp)
    {
        for (const auto& positional : command.positionals)
            m_text += entry(positional);
        QMap<QString, QString> groups;
        for (const auto& option : command.options) {
            if (withHelp || !option.names.contains("--help"))
                (option.group.isEmpty() ? m_text : groups[option.group]) += entry(option);
        }
        for (const auto& group : groups.keys())
            m_text += ".PP\nIt also takes the " + bold(group.toUpper() + " OPTIONS") + ".\n";
        m_groups.insert(groups);
    }

    QString m_text;
    QMap<QString, QString> m_groups;
};

} // namespace

QString manualSections(const Syntax& program)
{
    return ManualWriter(program).text();
}

} // namespace lockscope::app
