"""Word's .docx: its text as lines, and changes to those lines written back into its XML."""
