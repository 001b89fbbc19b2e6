"""The battlefield: five columns, three rows and two camps."""
