"""PGM Lab. Run it with: streamlit run app.py"""

from pgm_ui.server import navigation

navigation.run()
