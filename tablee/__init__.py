"""The companion: campaigns, their storage and their screens. Nothing in it is a public interface."""
