"""The table as JSON. The page knows no rules, so all that it draws or may send is spelled out here."""
