"""Users, tokens, members and invites: ordinary tables, never in a log and never rewound."""
